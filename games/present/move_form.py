"""Does what the table's form asks."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext

from accounts import throttle
from accounts.refusals import Refused
from games.lobby import rooms
from games.models import Room
from games.play import moves, reactions
from games.present import words
from games.present.move_fields import MoveFields
from games.present.registry import PRESENTERS
from games.present.scene import live_scene
from games.rules.protocol import Event, Malformed, Overtaken, RuleError
from games.store.table import AnyTable

MAX_BYTES = 4096


def submit(table: AnyTable, user_id: int | None, given: Mapping[str, Any], received_at: float) -> AnyTable:
    """`table` is the latest that the caller has seen. Raises Refused."""
    fields = MoveFields(given)
    try:
        if reaction := fields.text("react"):
            _react(table, user_id, reaction)
            return table
        move = _read_move(fields, table, user_id)
        table = moves.act_on(table, user_id, move, fields.prompt, fields.move_id, received_at)
    except Overtaken as error:
        name = live_scene(table, None).seats[error.seat].name
        raise Refused(gettext("%(name)s was quicker.") % {"name": name}) from None
    except RuleError as error:
        raise Refused(in_words(error)) from None
    if move["type"] == "back" and table.room_id and user_id:
        rooms.welcome_back(Room.objects.get(pk=table.room_id), user_id)
    return table


def in_words(error: RuleError) -> str:
    return gettext(error.wording) % error.values if error.values else gettext(error.wording)


def _read_move(fields: MoveFields, table: AnyTable, user_id: int | None) -> Event:
    def view() -> Any:
        seat = table.seat_of(user_id)
        return table.game.rules.view(table.state, seat.number if seat else None)

    move = PRESENTERS[table.slug].read_move(fields, view)
    if not move["type"]:
        raise Malformed("That is not a move.")
    return move


def _react(table: AnyTable, user_id: int | None, reaction: str) -> None:
    seat = table.seat_of(user_id)
    if reaction not in words.REACTIONS or not seat or seat.removed or not table.online:
        raise Malformed("That is not a move.")
    throttle.spend("reaction", f"user {user_id}")
    reactions.send(table.id, seat.number, user_id, reaction)
