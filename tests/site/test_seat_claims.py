"""A guest gets their seat back in another browser."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.kinds.room import starting
from games.lobby import cleanup, door, rooms
from games.models import (
    Report,
    Result,
    Room,
    SeatClaim,
)
from tests.guests import guest_in, knock, user_of
from tests.site.presses import claim
from tests.world import PARTIAL, client_of, play_out, room_of, words_of


def fall_silent(client):
    User.objects.filter(pk=user_of(client).pk).update(seen_at=timezone.now() - timedelta(seconds=61))


def has_a_hand(client, match):
    return "data-card" in client.get(match.get_absolute_url()).text


def judge(client, room, verdict="grant"):
    client.post(f"/r/{room.code}/give-back/", {"claim": SeatClaim.objects.get().pk, "do": verdict})


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


def grant(host, room, claim_id):
    client_of(host).post(f"/r/{room.code}/give-back/", {"claim": claim_id, "do": "grant"})


def test_the_host_gives_a_seat_back_in_mid_game_through_a_locked_door(room, ann, bob):
    old = guest_in(room, "Rose")
    elsewhere = room_of(bob, admits_guests=True)
    knock(old, elsewhere, "Rose")
    play_out(starting.start(room, ann))
    match = starting.start(room, ann)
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
    match = starting.start(room, ann)
    new = claim(room, "Rose")
    assert "give-seat-back" not in host.get("/invites/").text
    judge(host, room)
    assert (has_a_hand(new, match), has_a_hand(old, match)) == (False, True)
    assert "Another browser asks for your seat" in old.get("/invites/").text
    judge(old, room)
    assert (has_a_hand(new, match), has_a_hand(old, match)) == (True, False)


def test_the_table_and_the_old_browser_are_told_that_a_seat_moved(room, ann):
    old, sam = guest_in(room, "Rose"), guest_in(room, "Sam")
    table = starting.start(room, ann).get_absolute_url()
    fall_silent(old)
    claim(room, "Rose")
    judge(client_of(ann), room)
    assert "Ann moved Rose’s seat to another browser" in words_of(sam.get(table))
    for path in (table, "/"):
        assert f"Ann moved your seat in room {room.code}" in words_of(old.get(path, follow=True))
    assert "claim-seat" in old.get(table, follow=True).text


def test_a_guest_whose_seat_moved_answers_for_themselves_in_a_room_of_their_own(room, ann):
    old = guest_in(room, "Rose")
    fall_silent(old)
    claim(room, "Rose")
    judge(client_of(ann), room)
    old.post("/rooms/new/")
    client_of(ann).post(f"/players/{user_of(old).pk}/report/", {"kind": "conduct"})
    assert Report.objects.get().subject == user_of(old)


@pytest.mark.parametrize("erased", ["holder", "claimant"])
def test_a_claim_goes_with_an_erased_guest(room, ann, erased):
    guests = {"holder": guest_in(room, "Rose"), "claimant": claim(room, "Rose")}
    asked = SeatClaim.objects.get()
    guests[erased].post("/accounts/delete/", {"nickname": "Rose"})
    assert "give-seat-back" not in client_of(ann).get("/").text
    grant(ann, room, asked.pk)
    assert set(door.people_in(room)) == ({ann} if erased == "holder" else {ann, asked.holder})


def test_no_seat_goes_to_a_guest_who_has_since_become_someone_else(room, ann, bob):
    other = room_of(bob, admits_guests=True)
    rose, old = user_of(guest_in(room, "Rose")), guest_in(other, "Rose")
    knock(old, room, "Rose", do="claim")
    claim(other, "Rose")
    first, second = SeatClaim.objects.order_by("pk")
    grant(bob, other, second.pk)
    grant(ann, room, first.pk)
    assert set(door.people_in(room)) == {ann, rose}
