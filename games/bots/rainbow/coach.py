"""Weighs a player's moves from what their seat could see: forgotten calls, and moves that Hard would not make."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from random import Random

from games.bots.rainbow import hard
from games.bots.rainbow.chances import can_judge, chance_after
from games.bots.rainbow.choices import CHALLENGE, Choice, as_choice, as_move, goes_out, owes_last
from games.bots.rainbow.reasons import Reason, reason_for
from games.rules.protocol import Event
from games.rules.rainbow.options import OPTIONAL_RULES, Options
from games.rules.rainbow.state import State
from games.rules.rainbow.view import View, view_of

# Two networks must agree. Hard would pick its own move this many times as often as the one made,
CLEAR_ODDS = 20
# and the chance of winning differs by this much. Less is within the networks' own error.
NOTICEABLE = 0.015
# Where the chances are not to be trusted, Hard must be this sure by itself.
CLEAR_ODDS_ALONE = 200

TURN_MOVES = ("play", "draw", "keep", "challenge")


@dataclass(frozen=True)
class Remark:
    view: View
    made: Event
    better: Event | None  # None for a forgotten Last
    cost: float | None  # in the chance of winning the game, where that can be judged
    reason: Reason | None = None


@dataclass(frozen=True)
class Limits:
    """What the coach cannot judge in a game."""

    rules: tuple[str, ...]  # under which it knows no chances
    seats: int  # if there are too many for that
    out_of_turn: bool  # there are catches or jumps to miss, which no log shows

    def __bool__(self) -> bool:
        return bool(self.rules or self.seats or self.out_of_turn)


def limits_of(options: Options, seats: int) -> Limits:
    chosen = [key for key in OPTIONAL_RULES if getattr(options, key)]
    return Limits(
        tuple(key for key in chosen if not can_judge(Options(**{key: True}), 4)),
        0 if can_judge(Options(), seats) else seats,
        options.jump_in or (options.catch and options.last_call),
    )


def remarks_on(state: State, event: Event, seat: int) -> Iterator[Remark | Limits]:
    """The limits come before the first deal."""
    if not state.round and (limits := limits_of(state.options, len(state.hands))) and "hands" in event:
        yield limits
    if is_own_move(event, seat):
        yield from remarks_on_move(view_of(state, seat), event)


def is_own_move(event: Event, seat: int) -> bool:
    return event.get("seat") == seat and not event.get("by") and event["type"] in TURN_MOVES


def remarks_on_move(view: View, event: Event) -> Iterator[Remark]:
    choice = choice_in(view, event)
    made, called = as_move(view, choice, bool(event.get("last"))), as_move(view, choice)
    if owes_last(view, choice) and not event.get("last"):
        yield Remark(view, made, None, _gain(view, called, made))
    if view.seat != view.turn or goes_out(view, choice):
        return
    best = hards_choice(view)
    if is_same(best, choice):
        return
    cost = _gain(view, as_move(view, best), called)
    if cost is not None and cost < NOTICEABLE:
        return
    if _is_clear(view, best, choice, cost):
        yield Remark(view, made, as_move(view, best), cost, reason_for(view, best, choice))


def choice_in(view: View, event: Event) -> Choice:
    """Without the fields that the rules ignored, such as a target for a card that swaps nothing."""
    return as_choice(as_move(view, as_choice(event)))


def hards_choice(view: View) -> Choice:
    return as_choice(hard.hard(view, Random(0)))


def is_same(one: Choice, other: Choice) -> bool:
    """The order within a set matters only for the colour that it leaves."""
    return one._replace(cards=()) == other._replace(cards=()) and Counter(one.cards) == Counter(other.cards)


def chance_if_known(view: View, move: Event) -> float | None:
    return chance_after(view, move) if can_judge(view.options, len(view.counts)) else None


def _gain(view: View, better: Event, made: Event) -> float | None:
    high, low = chance_if_known(view, better), chance_if_known(view, made)
    return None if high is None or low is None else high - low


def _is_clear(view: View, best: Choice, made: Choice, cost: float | None) -> bool:
    if goes_out(view, best):
        return True
    if CHALLENGE in (best, made):  # which Hard's network does not score
        return cost is not None
    high, low = hard.scores(view, [best, made])
    return bool(high - low >= log(CLEAR_ODDS_ALONE if cost is None else CLEAR_ODDS))
