"""What somebody's own bot is asked. This is a public interface (docs/bots.md): add, but never rename."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from games.bots.rainbow.choices import CHALLENGE, DRAW, KEEP, Choice, as_move, ways_to_play, whole_sets
from games.rules.protocol import Event
from games.rules.rainbow.cards import Cards
from games.rules.rainbow.house import seven_zero
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.rainbow.state import Note
from games.rules.rainbow.view import View

HISTORY = 30

_TAKES = ("stack", "penalty", "caught", "challenge")
_RENAMED = {"pass": "draw"} | dict.fromkeys(_TAKES, "take")


def question(view: View, in_turn: bool) -> dict[str, Any] | None:
    """None if the seat has no move of that kind."""
    choices = _turn_choices(view) if in_turn else _other_choices(view)
    moves = [_unseated(as_move(view, aimed)) for choice in choices for aimed in _aimed(view, choice)]
    if not moves:
        return None
    return {
        "moves": moves if in_turn else [*moves, {"type": "pass"}],
        "my_turn": in_turn,
        "hand": list(view.hand),
        "top": view.top,
        "color": view.color,
        "pending": view.pending,
        "seat": view.seat,
        "partner": view.partner,
        "turn": view.turn,
        "direction": view.direction,
        "counts": list(view.counts),
        "discards": list(view.discards),
        "history": [_told(note) for note in view.history[-HISTORY:] if note.kind != "deal"],
        "scores": list(view.scores),
        "round": view.round,
        "rounds": view.options.rounds,
        "rules": [key for key in OPTIONAL_RULES if getattr(view.options, key)],
    }


def every_choice(view: View) -> list[Choice]:
    """Every turn move, but for orders of a set that come to the same."""
    return [aimed for choice in _turn_choices(view) for aimed in _aimed(view, choice)]


def _turn_choices(view: View) -> list[Choice]:
    plays = [way for cards in whole_sets(view) for part in _parts(cards) for way in ways_to_play(view, part)]
    return plays + [KEEP] * bool(view.drawn) + [DRAW] * view.may_draw + [CHALLENGE] * view.may_challenge


def _other_choices(view: View) -> list[Choice]:
    jumps = [Choice("play", (card,), view.color) for card in view.jumps]
    return [Choice("call")] * view.may_call + [Choice("catch")] * view.may_catch + jumps


def _parts(cards: Cards) -> Iterator[Cards]:
    held = Counter(cards)
    for counts in product(*(range(count, -1, -1) for count in held.values())):
        if any(counts):
            yield tuple(card for card, count in zip(held, counts, strict=True) for _ in range(count))


def _aimed(view: View, choice: Choice) -> list[Choice]:
    cards = choice.cards
    if not cards or not seven_zero.needs_target(view.options, cards[0], view.hand[len(cards) :]):
        return [choice]
    return [choice._replace(target=seat) for seat in range(len(view.counts)) if seat != view.seat]


def _unseated(move: Event) -> Event:
    return {key: value for key, value in move.items() if key != "seat"}


def _told(note: Note) -> Event:
    told: Event = {"type": _RENAMED.get(note.kind, note.kind), "seat": note.seat, "color": note.color}
    if note.kind == "play":
        told["cards"] = list(note.cards)
    elif told["type"] in ("draw", "take"):
        told["count"] = note.count
    if note.target is not None:
        told["target"] = note.target
    return told
