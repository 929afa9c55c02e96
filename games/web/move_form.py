"""Reads the table's form, whether it came over the socket or over HTTP, and does what it asks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from accounts import throttle
from accounts.models import Block
from accounts.refusals import Refused
from accounts.visitors import Visitor
from games import push
from games.lobby import rooms
from games.models import Room
from games.play import moves
from games.present import words
from games.rules.protocol import Event, Malformed, RuleError
from games.table import AnyTable

MAX_BYTES = 4096
MAX_PROMPT_DIGITS = 9

Fields = Mapping[str, Any]


def submit(table: AnyTable, visitor: Visitor, fields: Fields) -> AnyTable:
    """`table` is the latest that the caller has seen. Raises Refused."""
    try:
        if reaction := _text(fields, "react"):
            _react(table, visitor, reaction)
            return table
        move = _read_move(fields, table, visitor)
        table = moves.act(table.id, visitor, move, _read_prompt(fields), seen=table)
    except RuleError as error:
        raise Refused(in_words(error)) from None
    if move["type"] == "back" and table.room_id and visitor.user_id:
        rooms.welcome_back(Room.objects.get(pk=table.room_id), visitor.user_id)
    return table


def in_words(error: RuleError) -> str:
    return gettext(error.wording) % error.values if error.values else gettext(error.wording)


def _read_move(fields: Fields, table: AnyTable, visitor: Visitor) -> Event:
    color = _text(fields, "color")
    kind = _text(fields, "do") or ("play" if color else "")
    if not kind:
        raise Malformed("That is not a move.")
    if kind != "play":
        return {"type": kind}
    cards, lead, top = _texts(fields, "cards"), _text(fields, "lead"), _text(fields, "top")
    if len(cards) > 1 and not lead and (sitter := table.sitter_of(visitor)):
        leads = getattr(table.game.rules.view(table.state, sitter.number), "leads", ())
        lead = min((card for card in cards if card in leads), key=lambda card: card == top, default="")
    return {
        "type": "play",
        "cards": _in_order(cards, lead, top),
        "color": color,
        "last": bool(fields.get("last")),
    }


def _in_order(cards: Sequence[str], lead: str, top: str) -> list[str]:
    """The lead first and the top card last, where they are among the cards."""
    rest = list(cards)
    first, last = ([rest.pop(rest.index(card))] if card in rest else [] for card in (lead, top))
    if first and not last and lead == top and rest:
        return [*rest, top]  # the rules will say why this order cannot go down
    return first + rest + last


def _read_prompt(fields: Fields) -> int:
    prompt = _text(fields, "prompt")
    if not prompt.isdecimal() or len(prompt) > MAX_PROMPT_DIGITS:
        raise Malformed("That is not a move.")
    return int(prompt)


def _react(table: AnyTable, visitor: Visitor, reaction: str) -> None:
    sitter = table.sitter_of(visitor)
    if reaction not in words.REACTIONS or not sitter or sitter.removed or not table.online:
        raise Malformed("That is not a move.")
    throttle.spend("reaction", visitor.key)
    blockers = Block.objects.filter(blocked=visitor.user_id or 0).values_list("blocker", flat=True)
    push.announce(push.table_group(table.id), "reaction", blockers, seat=sitter.number, reaction=reaction)


def _text(fields: Fields, name: str) -> str:
    return next(reversed(_texts(fields, name)), "")


def _texts(fields: Fields, name: str) -> list[str]:
    given = fields.get(name, [])
    values = given if isinstance(given, list) else [given]
    if not all(type(value) in (str, int) for value in values):
        raise Malformed("That is not a move.")
    return [str(value).strip() for value in values if value != ""]
