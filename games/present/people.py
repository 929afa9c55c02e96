"""The list of players in a table's menu: whom one may report, and whom the host may remove or let back."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import User
from games.lobby import door, removals
from games.models import Room
from games.present import faces
from games.present.seat_views import SeatView


class Person(NamedTuple):
    user_id: int
    name: str
    face: str
    guest: bool = False
    action: str = ""  # the host's, as a room's verb


def at_table(seats: Sequence[SeatView], room: Room | None, viewer: User | None) -> list[Person]:
    """In seat order, and for a host then the rest of the room."""
    people = {
        seat.user_id: Person(seat.user_id, seat.name, seat.face, seat.guest)
        for seat in (each.person for each in seats)
        if seat.user_id and seat.user_id != (viewer.pk if viewer else None)
    }
    if room and viewer and room.host_id == viewer.pk and door.keeper_of(room) in (None, viewer):
        removed = [member.user for member in removals.removed_by_host(room)]
        for action, users in (("kick", removals.removable(room)), ("let-back", removed)):
            for user in users:
                known = people.get(user.pk, Person(user.pk, user.nickname, faces.of_user(user)))
                people[user.pk] = known._replace(action=action)
    return list(people.values())
