"""Looks for forgotten Last calls, and for moves that Hard would clearly not make."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from games.bots.rainbow import hard
from games.bots.rainbow.choices import Choice, as_move
from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR
from games.rules.rainbow.state import State
from games.rules.rainbow.view import View, view_of

# "Clearly": Hard's network would pick its own move at least this many times as often as the one made.
CLEAR_ODDS = 200


@dataclass(frozen=True)
class Remark:
    made: Event
    pending: int
    better: Event | None  # None for a forgotten Last


def remarks_on(state: State, event: Event, seat: int) -> Iterator[Remark]:
    by_the_player = event.get("seat") == seat and not event.get("by")
    if not by_the_player or event["type"] not in ("play", "draw", "keep"):
        return
    view = view_of(state, seat)
    made = _choice(event)
    event = as_move(view, made, remembers_last=bool(event.get("last")))
    if (
        made.cards
        and view.options.last_call
        and len(view.hand) - len(made.cards) == 1
        and not event.get("last")
    ):
        yield Remark(event, view.pending, None)
    if better := _clearly_better(view, made):
        yield Remark(event, view.pending, as_move(view, better))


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
