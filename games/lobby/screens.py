"""A room's shared screen: a secret link that watches, and takes no seat."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.lobby import door, rooms
from games.lobby.codes import NoSuchRoom
from games.models import Match, Room
from games.models.lobby import new_code
from games.play import push

TOKEN_LENGTH = 14  # 57 bits, and still short enough to type with a TV's remote control
PODIUM_LASTS = timedelta(seconds=45)


def open_game_night(opener: str, idempotency_key: str = "") -> Room:
    """A room for whoever comes. A button that is pressed twice makes one."""
    key = salted_hmac("game night", f"{opener} {idempotency_key}", algorithm="sha256").hexdigest()[:24]
    earlier = Room.objects.filter(idempotency_key=key, closed=False).exclude(screen_token="")
    if idempotency_key and (made := earlier.first()):
        return made
    return rooms.open_room(
        {"seats": 2, "seats_follow": True, "clock": 0},
        game_night=True,
        screen_token=new_code(TOKEN_LENGTH),
        admits_guests=settings.GUESTS,
        idempotency_key=key,
    )


def open_for(room: Room, host: User | None) -> None:
    with rooms.changing(room, host):
        room.screen_token = room.screen_token or new_code(TOKEN_LENGTH)


def withdraw(room: Room, host: User | None) -> None:
    with rooms.changing(room, host):
        if room.run_from_screen:
            raise Refused(_("Name a host first, as this room is run from its screen."))
        # Forgetting the key keeps the opener's button from finding a later screen's link.
        room.screen_token = room.idempotency_key = ""
        push.recheck(push.room_group(room.pk))


def find(token: str) -> Room:
    room = Room.objects.filter(screen_token=token.upper()).select_related("host").first()
    if not token or room is None:
        raise NoSuchRoom(_("This screen’s link is wrong, or the host has withdrawn it."))
    door.require_open(room)
    return room


def match_to_show(room: Room) -> Match | None:
    """The first game that is being played, or that has only just ended."""
    just_ended = room.matches.filter(finished_at__gt=timezone.now() - PODIUM_LASTS)
    return next(iter(rooms.tables(room)), None) or just_ended.order_by("-created_at").first()
