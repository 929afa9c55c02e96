"""Looks through a Rainbow record for forgotten Last calls, and for moves that Hard would clearly not make."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import Any

from games.bots.rainbow import hard
from games.bots.rainbow.choices import Choice, as_move
from games.catalog import RAINBOW
from games.rules import record as records
from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR
from games.rules.rainbow.view import View
from games.rules.record import Record
from games.stats.slow import giving_way

# "Clearly": Hard's network would pick its own move at least this many times as often as the one made.
CLEAR_ODDS = 200


@dataclass(frozen=True)
class Remark:
    frame: int  # just before the move
    round: int
    made: Event
    pending: int
    better: Event | None  # None for a forgotten Last


def remarks(record: Record, seat: int) -> Iterator[Remark]:
    if record.game == RAINBOW.slug:
        positions = zip(records.states(RAINBOW.rules, record), record.events, strict=False)
        for frame, (state, event) in giving_way(enumerate(positions)):
            yield from remarks_on(state, event, frame, seat)


def remarks_on(state: Any, event: Event, frame: int, seat: int) -> Iterator[Remark]:
    by_the_player = event.get("seat") == seat and not event.get("by")
    if not by_the_player or event["type"] not in ("play", "draw", "keep"):
        return
    view: View = RAINBOW.rules.view(state, seat)
    made = _choice(event)
    event = as_move(view, made, remembers_last=bool(event.get("last")))
    if (
        made.cards
        and view.options.last_call
        and len(view.hand) - len(made.cards) == 1
        and not event.get("last")
    ):
        yield Remark(frame, view.round, event, view.pending, None)
    if better := _clearly_better(view, made):
        yield Remark(frame, view.round, event, view.pending, as_move(view, better))


def _choice(event: Event) -> Choice:
    if event["type"] != "play":
        return Choice(event["type"])
    return Choice("play", tuple(event["cards"]), event.get("color") or COLOR[event["cards"][-1]])


def _clearly_better(view: View, made: Choice) -> Choice | None:
    if len(made.cards) == len(view.hand):
        return None
    choices = hard.shortlist(view)
    *scores, own = hard.scores(view, [*choices, made])
    best = choices[scores.index(max(scores))]
    if (best.kind, Counter(best.cards), best.color) == (made.kind, Counter(made.cards), made.color):
        return None
    goes_out = len(best.cards) == len(view.hand)
    return best if goes_out or max(scores) - own >= log(CLEAR_ODDS) else None
