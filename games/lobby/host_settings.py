"""Keeps a host's last choice for their next room."""

from typing import Any

from games.catalog import GAMES
from games.models import HostSettings, Room


def remember(user_id: int, room_fields: dict[str, Any]) -> None:
    HostSettings.objects.update_or_create({"room_fields": room_fields}, user_id=user_id)


def last_of(user_id: int) -> dict[str, Any]:
    last = HostSettings.objects.filter(user=user_id).first()
    return last.room_fields if last and last.room_fields.get("game") in GAMES else {}


def bring_rules(room: Room, user_id: int) -> None:
    """A game night's first host brings their rules. Its seats and its clock stay its own."""
    if (last := last_of(user_id)).get("game") == room.plan.game:
        room.plan.options, room.plan.level = last["options"], last["level"]
        room.plan.pace = last.get("pace", 1)
