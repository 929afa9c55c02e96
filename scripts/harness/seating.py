"""Makes signed-in players and seats them, without the cost of hashing a password for each."""

from typing import Any

from django.conf import settings
from django.test import Client

from accounts.models import User, new_token
from games.lobby import rooms
from games.models import Match, Room, StopReason
from games.play import ending


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def arrange(room: Room, **settings: Any) -> None:
    """Sets any of the room's fields, or its plan's."""
    for name, value in settings.items():
        setattr(room.plan if hasattr(room.plan, name) else room, name, value)
    room.save()
    room.plan.save()


def seat_rooms(tables: int, people: int, **room_settings: Any) -> list[dict[str, Any]]:
    """Rooms that are ready to start. The first session of each is its host's."""
    seated = []
    for _ in range(tables):
        host, *guests = users = [User.objects.create_user(f"load-{new_token()[:12]}") for _ in range(people)]
        room = rooms.create(host)
        arrange(room, **room_settings)
        for guest in guests:
            rooms.join(room, guest)
        seated.append({"path": room.get_absolute_url(), "sessions": [session_of(user) for user in users]})
    return seated


def signed_in(people: int) -> list[str]:
    return [session_of(User.objects.create_user(f"load-{new_token()[:12]}")) for _ in range(people)]


def live_tables() -> list[str]:
    return [match.get_absolute_url() for match in Match.objects.unfinished()]


def stop_games() -> None:
    """So that a later run on the same database does not pay for their timers."""
    for match in Match.objects.unfinished().filter(room__host__username__startswith="load-"):
        ending.stop(match.pk, StopReason.ABANDONED)


def close_rooms() -> None:
    for room in Room.objects.filter(closed=False, host__username__startswith="load-"):
        rooms.close(room)
