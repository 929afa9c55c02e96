"""Guests at the same moment."""

from functools import partial

import pytest
from django.test import Client

from accounts.models import User
from games.lobby import door, hand_over, rooms
from games.models import Result
from tests.guests import guest_in, knock, user_of
from tests.site.test_races import at_once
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
        at_once(
            partial(play_out, rooms.start(room, ann)), partial(hand_over.on_signing_in, account, "", guest)
        )
        assert Result.objects.filter(user=account).count() == 1
