"""What a guest has passes to their account."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from games.kinds.room import starting
from games.lobby import door, merging, removals, rooms
from games.models import (
    HostSettings,
    ModerationAction,
    Plan,
    Regular,
    Report,
    Result,
    Room,
    Seat,
    SeatClaim,
    SeatMove,
    Standing,
)
from games.stats import audit
from tests.guests import PASSWORD, guest_in, knock, user_of
from tests.world import PARTIAL, client_of, play_out, player, room_of


@pytest.fixture
def account():
    return player("Rosalind", password=PASSWORD)


def sign_in(client):
    assert client.post("/accounts/login/", {"login": "Rosalind", "password": PASSWORD}).status_code == 302


def fall_silent(client):
    User.objects.filter(pk=user_of(client).pk).update(seen_at=timezone.now() - timedelta(seconds=61))


def has_a_hand(client, match):
    return "data-card" in client.get(match.get_absolute_url()).text


def judge(client, room, verdict="grant"):
    client.post(f"/r/{room.code}/give-back/", {"claim": SeatClaim.objects.get().pk, "do": verdict})


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


@pytest.mark.parametrize("way", ["signup", "login"])
def test_an_account_keeps_every_game_and_none_is_ranked(room, ann, bob, account, client, way):
    client.post("/play/rainbow/")
    knock(client, room, "Rose")
    guest = user_of(client)
    client.post("/play/multi-match/")
    client_of(ann).post(f"/players/{guest.pk}/report/", {"kind": "conduct"})
    play_out(starting.start(room, ann))
    live = starting.start(room, ann)
    Room.objects.update(host=guest)
    Plan.objects.update(lineup=[None, guest.pk, ann.pk, None])
    assert client.get(f"/accounts/{way}/").status_code == 200
    fields = {"username": "Rose", "password1": PASSWORD, "login": "Rosalind", "password": PASSWORD}
    client.post(f"/accounts/{way}/", fields)

    user = user_of(client)
    assert not user.is_guest
    assert user.face == (guest.face if way == "signup" else "")
    assert (user.seats.count(), Room.objects.get().host, Report.objects.get().subject) == (4, user, user)
    assert set(door.people_in(room)) == {ann, user}
    assert Plan.objects.get().lineup == [None, user.pk, ann.pk, None]
    assert has_a_hand(client, live)
    play_out(live)
    assert list(Result.objects.filter(user=user).values_list("board", flat=True)) == ["", ""]
    assert not Standing.objects.exists()
    assert audit.verify()[1] == []


def test_an_account_that_is_already_seated_keeps_its_own_seat(room, ann, account):
    rooms.join(room, account)
    rose = guest_in(room, "Rose")
    guest, match = user_of(rose), starting.start(room, ann)
    sign_in(rose)
    assert Seat.objects.get(user=guest).removed
    assert set(door.people_in(room)) == {ann, account}
    assert has_a_hand(rose, match)


@pytest.mark.parametrize("removed", ["guest", "account"])
def test_signing_in_undoes_no_removal(room, ann, account, removed):
    rose = guest_in(room, "Rose")
    removals.expel(room, user_of(rose).pk if removed == "guest" else account.pk)
    starting.start(room, ann)
    sign_in(rose)
    assert list(door.people_in(room)) == [ann]
    assert "removed you" in rose.get(room.get_absolute_url()).text


def test_a_report_from_a_page_that_still_names_the_guest_finds_the_account(room, ann, account):
    rose = guest_in(room, "Rose")
    link = f"/players/{user_of(rose).pk}/report/"
    sign_in(rose)
    client_of(ann).post(link, {"kind": "conduct"})
    assert Report.objects.get().subject == account


def test_a_poll_with_the_old_cookie_does_not_sign_the_account_out(room, account):
    rose, old_tab = guest_in(room, "Rose"), Client()
    old_tab.cookies["rainbow_session"] = rose.cookies["rainbow_session"].value
    sign_in(rose)
    assert "rainbow_session" not in old_tab.get(room.get_absolute_url(), headers=PARTIAL).cookies
    assert rose.post("/accounts/logout/").cookies["rainbow_session"].value == ""


def test_an_accounts_seat_cannot_be_asked_for(room, client):
    assert "claim-seat" not in knock(client, room, "Ann").text
    assert "sign in" in knock(client, room, "Ann", do="claim").text
    assert not SeatClaim.objects.exists()


def test_nobody_takes_a_table_mates_name_by_signing_up_or_renaming(room, ann):
    guest_in(room, "Rose")
    sam = guest_in(room, "Sam")
    starting.start(room, ann)
    signed_up = sam.post("/accounts/signup/", {"username": "rose", "password1": PASSWORD})
    renamed = client_of(ann).post("/accounts/settings/", {"nickname": "Rose"})
    assert all("already called Rose" in page.text for page in (signed_up, renamed))
    assert sam.post("/accounts/signup/", {"username": "Sam", "password1": PASSWORD}).status_code == 302


def test_an_account_with_a_table_mates_name_is_told_apart(room, ann, account):
    guest_in(room, "Rosalind")
    sam = guest_in(room, "Sam")
    match = starting.start(room, ann)
    sign_in(sam)
    names = {
        seat.user_id: seat.name
        for seat in client_of(ann).get(match.get_absolute_url()).context["scene"].seats
    }
    assert names[account.pk] == "Rosalind (2)" and "Rosalind" in names.values()


def test_only_playing_makes_a_guest(client, room):
    before = User.objects.count()
    for path in ("/", "/daily/", "/history/", "/leaderboard/", "/rules/rainbow/", room.get_absolute_url()):
        assert client.get(path).status_code == 200
    client.post("/rooms/game-night/")
    assert User.objects.count() == before
    for path in ("/play/rainbow/", "/daily/play/", "/learn/"):
        client.post(path)
    assert 'name="nickname"' in client.get(room.get_absolute_url()).text
    knock(client, room, "Rose")
    assert User.objects.count() == before + 1
    assert (user_of(client).nickname, user_of(client).seats.count()) == ("Rose", 3)


# What only an account can have, so that a guest has none to bring along.
FOR_ACCOUNTS = {
    "account.EmailAddress.user",
    "socialaccount.SocialAccount.user",
    "admin.LogEntry.user",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "accounts.Block.blocker",
    *(f"accounts.Friendship.{role}" for role in ("first", "second", "requester")),
    "games.Invite.sender",
    "games.Invite.recipient",
    "games.ModerationAction.moderator",
    "games.Standing.user",
    "games.Ticket.user",
}


def relations_to(user):
    """Each relation to `User`, and whether any row of it names this one."""
    return {
        f"{link.related_model._meta.label}.{link.field.name}": link.related_model._base_manager.filter(
            **{link.field.name: user}
        ).exists()
        for link in User._meta.get_fields(include_hidden=True)
        if link.auto_created and not link.concrete
    }


def test_merging_covers_every_relation_to_a_user(room, ann, account):
    client, other = guest_in(room, "Rose"), user_of(guest_in(room, "Sam"))
    guest = user_of(client)
    play_out(starting.start(room, ann))
    client.post("/rooms/new/")
    HostSettings.objects.create(user=guest, room_fields={})
    Regular.objects.create(room=room, user=guest)
    Block.objects.create(blocker=ann, blocked=guest)
    ModerationAction.objects.create(moderator=ann, player=guest)
    SeatMove.objects.create(room=room, former=guest, heir=guest, judge=guest)
    User.objects.filter(pk=other.pk).update(heir=guest)
    for one, another in ((guest, other), (other, guest)):
        Report.objects.create(reporter=one, subject=another)
        SeatClaim.objects.create(room=room, holder=one, claimant=another)
    owned = relations_to(guest)
    assert {name for name, has_rows in owned.items() if not has_rows} == FOR_ACCOUNTS, (
        "A new relation needs a row here."
    )
    merging.into_account(guest, account)
    assert not any(relations_to(guest).values())
    lost = {name for name, has_rows in relations_to(account).items() if owned[name] and not has_rows}
    assert lost == {"games.SeatClaim.holder", "games.SeatClaim.claimant"}


def test_a_page_that_still_names_the_guest_blocks_the_account(room, ann, bob):
    rose, host = user_of(guest_in(room, "Rose")), client_of(ann)
    merging.into_account(rose, bob)
    assert "Bob" in host.get(rose.get_absolute_url()).text
    host.post("/friends/do/", {"do": "block", "user": rose.pk})
    assert Block.objects.get().blocked == bob


def test_a_replay_marks_a_guest_until_they_have_an_account(room, ann, bob):
    rose = user_of(guest_in(room, "Bob"))
    replay = f"/g/{play_out(starting.start(room, ann)).pk}/replay/"
    assert ">Guest<" in client_of(ann).get(replay).text
    merging.into_account(rose, bob)
    assert ">Guest<" not in client_of(ann).get(replay).text
