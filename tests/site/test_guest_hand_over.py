"""A guest's seats pass to their account, or to their new browser."""

import pytest
from django.test import Client

from games.lobby import cleanup, door, rooms
from games.models import Report, Result, Room, Seat, SeatClaim, Standing
from games.stats import audit
from tests.guests import PASSWORD, guest_in, knock, user_of
from tests.world import PARTIAL, client_of, play_out, player, room_of


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


@pytest.fixture
def account():
    return player("Rosalind", password=PASSWORD)


def sign_in(client):
    assert client.post("/accounts/login/", {"login": "Rosalind", "password": PASSWORD}).status_code == 302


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
    assert "did not give" in new.get(f"/r/{room.code}/name/").text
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
