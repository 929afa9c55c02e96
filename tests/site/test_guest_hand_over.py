"""A guest's seats pass to their account, or to their new browser."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.lobby import cleanup, door, rooms
from games.models import Report, Result, Room, Seat, SeatClaim, Standing
from games.stats import audit
from tests.guests import PASSWORD, guest_in, knock, user_of
from tests.world import PARTIAL, client_of, play_out, player, room_of, words_of


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


@pytest.fixture
def account():
    return player("Rosalind", password=PASSWORD)


def sign_in(client):
    assert client.post("/accounts/login/", {"login": "Rosalind", "password": PASSWORD}).status_code == 302


def fall_silent(client):
    User.objects.filter(pk=user_of(client).pk).update(seen_at=timezone.now() - timedelta(seconds=61))


def has_a_hand(client, match):
    return "data-card" in client.get(match.get_absolute_url()).text


def claim(room, name):
    client = Client()
    assert 'data-action="claim-seat"' in knock(client, room, name).text
    knock(client, room, name, do="claim")
    return client


def judge(client, room, verdict="grant"):
    client.post(f"/r/{room.code}/give-back/", {"claim": SeatClaim.objects.get().pk, "do": verdict})


@pytest.mark.parametrize("way", ["signup", "login"])
def test_an_account_keeps_every_game_and_none_is_ranked(room, ann, bob, account, client, way):
    client.post("/play/rainbow/")
    knock(client, room, "Rose")
    guest = user_of(client)
    client.post("/play/multi-match/")
    client_of(ann).post(f"/players/{guest.pk}/report/", {"kind": "conduct"})
    play_out(rooms.start(room, ann))
    live = rooms.start(room, ann)
    Room.objects.update(host=guest, lineup=[None, guest.pk, ann.pk, None])
    assert client.get(f"/accounts/{way}/").status_code == 200
    fields = {"username": "Rose", "password1": PASSWORD, "login": "Rosalind", "password": PASSWORD}
    client.post(f"/accounts/{way}/", fields)

    user = user_of(client)
    assert not user.is_guest
    assert user.face == (guest.face if way == "signup" else "")
    assert (user.seats.count(), Room.objects.get().host, Report.objects.get().subject) == (4, user, user)
    assert set(door.people_in(room)) == {ann, user}
    assert Room.objects.get().lineup == [None, user.pk, ann.pk, None]
    assert has_a_hand(client, live)
    play_out(live)
    assert list(Result.objects.filter(user=user).values_list("board", flat=True)) == ["", ""]
    assert not Standing.objects.exists()
    assert audit.verify()[1] == []


def test_an_account_that_is_already_seated_keeps_its_own_seat(room, ann, account):
    rooms.join(room, account)
    rose = guest_in(room, "Rose")
    guest, match = user_of(rose), rooms.start(room, ann)
    sign_in(rose)
    assert Seat.objects.get(user=guest).removed
    assert set(door.people_in(room)) == {ann, account}
    assert has_a_hand(rose, match)


@pytest.mark.parametrize("removed", ["guest", "account"])
def test_signing_in_undoes_no_removal(room, ann, account, removed):
    rose = guest_in(room, "Rose")
    rooms.expel(room, user_of(rose).pk if removed == "guest" else account.pk)
    rooms.start(room, ann)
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
    old_tab.cookies["sessionid"] = rose.cookies["sessionid"].value
    sign_in(rose)
    assert "sessionid" not in old_tab.get(room.get_absolute_url(), headers=PARTIAL).cookies
    assert rose.post("/accounts/logout/").cookies["sessionid"].value == ""


def test_the_host_gives_a_seat_back_in_mid_game_through_a_locked_door(room, ann, bob):
    old = guest_in(room, "Rose")
    elsewhere = room_of(bob, admits_guests=True)
    knock(old, elsewhere, "Rose")
    play_out(rooms.start(room, ann))
    match = rooms.start(room, ann)
    rooms.set_door(room, ann, locked=True, admits_guests=False)
    assert f'href="/r/{room.code}/"' in Client().get(match.get_absolute_url(), follow=True).text

    fall_silent(old)
    new, host = claim(room, "rose"), client_of(ann)
    number = SeatClaim.objects.get().number
    assert f"<span>{number}</span>" in new.get(room.get_absolute_url(), follow=True).text
    assert f"number {number}" in host.get(match.get_absolute_url()).text
    assert not has_a_hand(new, match)
    judge(host, room)

    assert new.get(f"/r/{room.code}/name/", headers=PARTIAL)["HX-Redirect"] == room.get_absolute_url()
    assert (has_a_hand(new, match), has_a_hand(old, match)) == (True, False)
    assert Result.objects.filter(user=user_of(new)).count() == 1
    assert set(door.people_in(elsewhere)) == {bob, user_of(old)}


def test_only_the_host_judges_and_a_refusal_leads_on(room, ann):
    guest_in(room, "Rose")
    sam, new = guest_in(room, "Sam"), claim(room, "Rose")
    for stranger in (sam, new):
        judge(stranger, room)
    judge(client_of(ann), room, "refuse")
    assert "not given back" in new.get(f"/r/{room.code}/name/").text
    knock(new, room, "Rose B")
    assert door.members_of(room).count() == 4


def test_an_accounts_seat_cannot_be_asked_for(room, client):
    assert "claim-seat" not in knock(client, room, "Ann").text
    assert "sign in" in knock(client, room, "Ann", do="claim").text
    assert not SeatClaim.objects.exists()


def test_any_member_gives_a_silent_hosts_seat_back(room, ann, clock):
    Room.objects.update(host=user_of(guest_in(room, "Rose")))
    new = claim(room, "Rose")
    judge(client_of(ann), room)
    assert SeatClaim.objects.exists()
    clock.skip(61)
    judge(client_of(ann), room)
    assert Room.objects.get().host == user_of(new)


def test_an_unanswered_claim_expires(room, clock):
    guest_in(room, "Rose")
    claim(room, "Rose")
    clock.skip(16 * 60)
    cleanup.clean_up()
    assert not SeatClaim.objects.exists()


def test_while_the_holder_has_a_page_open_only_they_can_agree(room, ann):
    old, host = guest_in(room, "Rose"), client_of(ann)
    match = rooms.start(room, ann)
    new = claim(room, "Rose")
    assert "give-seat-back" not in host.get("/invites/").text
    judge(host, room)
    assert (has_a_hand(new, match), has_a_hand(old, match)) == (False, True)
    assert "Another browser asks for your seat" in old.get("/invites/").text
    judge(old, room)
    assert (has_a_hand(new, match), has_a_hand(old, match)) == (True, False)


def test_the_table_and_the_old_browser_are_told_that_a_seat_moved(room, ann):
    old, sam = guest_in(room, "Rose"), guest_in(room, "Sam")
    table = rooms.start(room, ann).get_absolute_url()
    fall_silent(old)
    claim(room, "Rose")
    judge(client_of(ann), room)
    assert "Ann moved Rose’s seat to another browser" in words_of(sam.get(table))
    for path in (table, "/"):
        assert f"Ann moved your seat in room {room.code}" in words_of(old.get(path, follow=True))
    assert "claim-seat" in old.get(table, follow=True).text


def test_nobody_takes_a_table_mates_name_by_signing_up_or_renaming(room, ann):
    guest_in(room, "Rose")
    sam = guest_in(room, "Sam")
    rooms.start(room, ann)
    signed_up = sam.post("/accounts/signup/", {"username": "rose", "password1": PASSWORD})
    renamed = client_of(ann).post("/accounts/settings/", {"nickname": "Rose"})
    assert all("already called Rose" in page.text for page in (signed_up, renamed))
    assert sam.post("/accounts/signup/", {"username": "Sam", "password1": PASSWORD}).status_code == 302


def test_an_account_with_a_table_mates_name_is_told_apart(room, ann, account):
    guest_in(room, "Rosalind")
    sam = guest_in(room, "Sam")
    match = rooms.start(room, ann)
    sign_in(sam)
    names = {
        seat.user_id: seat.name
        for seat in client_of(ann).get(match.get_absolute_url()).context["scene"].seats
    }
    assert names[account.pk] == "Rosalind (2)" and "Rosalind" in names.values()
