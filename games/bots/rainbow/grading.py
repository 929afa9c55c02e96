"""A seat's grade: the share that it kept of what was at stake in its real choices.

Each move is set beside the best one by the chance of winning, from what the seat could see.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import asin, sqrt
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np

from games.bots.assessment import Assessment, Puzzle
from games.bots.rainbow import chances, coach, hard, puzzles
from games.bots.rainbow.choices import CHALLENGE, Choice, as_move, candidates, goes_out, owes_last
from games.bots.rainbow.network import Job, weights_file
from games.bots.rainbow.reasons import reason_for
from games.rules.protocol import N_, Event
from games.rules.rainbow.state import State
from games.rules.rainbow.view import View, view_of

METHOD = 1  # raise it with any change here that moves a grade
FEWEST_CHOICES = 5
# Below 1, so that one large choice does not decide the grade alone.
EVENNESS = 0.7
# Hard's leaning steadies the chances where they are close. More would reward mere likeness to Hard.
LEANING, STRONGEST_LEANING = 0.005, 12
# EVENNESS would make light of a forgotten Last, whose cost is large and certain.
LAST_WEIGHT = 2.5
# Even random play keeps half of what is at stake. This spreads the grades over the scale.
SPREAD = 1.5

IS_GRADE = True
# From `python -m scripts.measure.grades`.
MARKS: Mapping[str, int] = {"easy": 24, "normal": 70, "hard": 95}
SLIPS: Mapping[str, str] = {
    "last": N_("Forgetting to call Last"),
    "way_out": N_("Missing a way to go out"),
    "sets": N_("Breaking up a set, or not playing it"),
    "spending": N_("Spending wilds and draw cards too early"),
    "mercy": N_("Not fighting back when it counts"),
    "colour": N_("Leaving the wrong colour in force"),
    "tempo": N_("Missing an extra turn or a better hand"),
}
_SLIP_OF_REASON = {
    "goes_out": "way_out",
    **dict.fromkeys(("sheds_cards", "keeps_set"), "sets"),
    **dict.fromkeys(("keeps_wild", "keeps_shield"), "spending"),
    **dict.fromkeys(("passes_stack", "attacks", "skips", "sheds_points"), "mercy"),
    **dict.fromkeys(("drew_on", "best_color"), "colour"),
    **dict.fromkeys(("moves_again", "smaller_hand"), "tempo"),
}


class Decision(NamedTuple):
    lost: float
    at_stake: float
    slip: str = ""
    cost: float = 0  # of a slip, in the chance of winning


@cache
def version() -> str:
    jobs: tuple[Job, ...] = ("chances", "moves")
    weights = b"".join(weights_file(seats, job).read_bytes() for seats in (2, 4) for job in jobs)
    return f"{METHOD}-{crc32(weights):08x}"


def assess(steps: Iterable[tuple[State, Event | None]], seat: int) -> Assessment:
    decisions, found, costs = list[Decision](), dict[int, Puzzle](), defaultdict[str, float](float)
    for frame, (state, event) in enumerate(steps):
        if not frame and not chances.can_judge(state.options, len(state.hands)):
            return Assessment(why_not="unjudged")
        if event is None or not coach.is_own_move(event, seat):
            continue
        view = view_of(state, seat)
        for decision in _decisions(view, event):
            decisions.append(decision)
            if decision.slip:
                costs[decision.slip] += decision.cost
            if decision.slip not in ("", "last") and (position := puzzles.position_in(view, event)):
                # One for each round, as the same hand tends to bring the same slip again.
                puzzle = Puzzle(frame, position.cost)
                found[view.round] = max(found.get(view.round, puzzle), puzzle, key=lambda each: each.cost)
    if len(decisions) < FEWEST_CHOICES:
        return Assessment(why_not="few", puzzles=tuple(found.values()))
    kept = 1 - sum(each.lost for each in decisions) / sum(each.at_stake for each in decisions)
    grade = round(100 * max(kept, 0) ** SPREAD)
    return Assessment(
        grade, "", {slip: round(cost, 3) for slip, cost in costs.items()}, tuple(found.values())
    )


def slip_between(view: View, better: Choice, made: Choice) -> str:
    """Its kind, where a plain fact sets the better move apart."""
    reason = reason_for(view, better, made)
    return _SLIP_OF_REASON.get(reason.kind, "") if reason else ""


def _decisions(view: View, event: Event) -> Iterator[Decision]:
    made = coach.choice_in(view, event)
    if owes_last(view, made):
        called, silent = (chances.chance_after(view, as_move(view, made, calls)) for calls in (True, False))
        if called > silent:
            stake = (_widened(called) - _widened(silent)) ** EVENNESS
            forgotten = Decision(LAST_WEIGHT * stake, stake, "last", called - silent)
            yield Decision(0, stake) if event.get("last") else forgotten
    if view.seat != view.turn:
        return
    offered = [*candidates(view), *[CHALLENGE] * view.may_challenge]
    others = [each for each in offered if not coach.is_same(coach.choice_in(view, as_move(view, each)), made)]
    if not others or all(goes_out(view, each) for each in (made, *others)):
        return
    choices = [made, *others]
    after = chances.chances_after(view, choices)
    worth = _worth(view, choices, after)
    best = 0 if goes_out(view, made) else worth.index(max(worth))  # going out is never a slip
    if stake := (worth[best] - min(worth)) ** EVENNESS:
        cost = after[best] - after[0]
        slip = slip_between(view, choices[best], made) if cost >= coach.NOTICEABLE else ""
        yield Decision((worth[best] - worth[0]) ** EVENNESS, stake, slip, cost)


def _worth(view: View, choices: list[Choice], after: list[float]) -> list[float]:
    if view.may_challenge:  # which Hard's network does not score
        return [_widened(chance) for chance in after]
    scores, openness = hard.scores(view, choices), sqrt(fmean(chance * (1 - chance) for chance in after))
    leanings = np.maximum(scores - scores.max(), -STRONGEST_LEANING).tolist()
    return [
        _widened(chance) + LEANING * openness * leaning
        for chance, leaning in zip(after, leanings, strict=True)
    ]


def _widened(chance: float) -> float:
    """On a scale that is wider at its ends, so that choices still count in a game that is nearly decided."""
    return asin(sqrt(chance))
