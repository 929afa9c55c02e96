"""Guests at the same moment."""

from functools import partial
from threading import Event
from time import sleep

import pytest
from django.test import Client

from accounts.models import User
from games.kinds.room import starting
from games.lobby import door, guests, merging, seat_claims
from games.models import Result, SeatClaim
from tests.guests import guest_in, knock, user_of
from tests.site.presses import at_once
from tests.world import play_out, player, room_of

pytestmark = pytest.mark.django_db(transaction=True)
TRIES = range(3)


@pytest.mark.parametrize("presses", ["aa", "ab"])
def test_one_name_twice_makes_one_guest(ann, presses):
    for number in TRIES:
        room, name = room_of(ann, admits_guests=True), f"Rose {number}"
        at_once(*[partial(knock, Client(), room, name, press=press) for press in presses])
        assert (door.members_of(room).count(), User.objects.filter(nickname=name).count()) == (2, 1)


def test_a_game_that_ends_during_a_sign_in_gives_its_result_to_the_account(ann):
    for _ in TRIES:
        room, account = room_of(ann, admits_guests=True, options={"rounds": 1}), player()
        guest = user_of(guest_in(room, "Rose"))
        at_once(partial(play_out, starting.start(room, ann)), partial(merging.into_account, guest, account))
        assert Result.objects.filter(user=account).count() == 1


@pytest.mark.parametrize("change", ["rename", "claim"])
def test_a_guest_signs_in_during_a_change_that_locks_their_room(ann, change, monkeypatch):
    room, account = room_of(ann, admits_guests=True), player("Rosie")
    guest = user_of(guest_in(room, "Rose"))
    knock(Client(), room, "Rose", do="claim")
    User.objects.filter(pk=guest.pk).update(seen_at=None)
    changes = {
        "rename": partial(guests.rename, guest, "Rosie"),
        "claim": partial(seat_claims.judge, room, ann, SeatClaim.objects.get().pk, True),
    }
    has_the_room, people_in = Event(), door.people_in

    def linger(room):
        has_the_room.set()
        sleep(0.2)  # for the sign-in to take its first lock
        return people_in(room)

    def sign_in():
        assert has_the_room.wait(10)
        merging.into_account(guest, account)

    monkeypatch.setattr(door, "people_in", linger)
    assert at_once(changes[change], sign_in) == []
    assert people_in(room).count() == 2 and guest not in people_in(room)
