"""Who may look at a game."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from accounts.refusals import Refused
from games.lobby import door, kept
from games.models import Match, Room
from games.store.table import AnyTable

MODERATE = "games.moderate"


def may_see_table(table: AnyTable, user_id: int | None, user: User | AnonymousUser) -> bool:
    seat = table.seat_of(user_id)
    if (seat and (table.ended or not seat.removed)) or user.has_perm(MODERATE):
        return True
    if not isinstance(user, User) or not table.room_id:
        return False
    room = Room.objects.get(pk=table.room_id)
    return may_watch(room, user)


def may_watch(room: Room, user: User) -> bool:
    """The bench always may."""
    try:
        door.require_welcome(room, user)
    except Refused:
        return False
    return room.watchable or door.members_of(room).filter(user=user).exists()


def may_see_replay(match: Match, user_id: int | None, user: User | AnonymousUser) -> bool:
    if not match.ended:
        return False
    if match.shared or is_player(match, user_id) or user.has_perm(MODERATE):
        return True
    return isinstance(user, User) and kept.opens_replay(match, user)


def is_player(match: Match, user_id: int | None) -> bool:
    return Match.objects.of(user_id).filter(pk=match.pk).exists()
