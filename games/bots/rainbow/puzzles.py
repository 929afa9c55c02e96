"""Slips that make good practice: the better move is clear, and there is a reason to give for it."""

from dataclasses import dataclass

from games.bots.rainbow import chances, coach
from games.bots.rainbow.choices import Choice, goes_out
from games.bots.rainbow.question import every_choice
from games.bots.rainbow.reasons import Reason
from games.rules.protocol import Event
from games.rules.rainbow.view import View

CLEAR_COST = 0.025
MOST_MOVES = 16  # more would be a search of the list, and not of the position


@dataclass(frozen=True)
class Position:
    view: View
    made: Event
    answer: Event
    reason: Reason
    cost: float
    choices: list[Choice]
    accepted: frozenset[int]  # places among the choices


def position_in(view: View, event: Event) -> Position | None:
    if not chances.can_judge(view.options, len(view.counts)):
        return None
    remark = next((each for each in coach.remarks_on_move(view, event) if each.better), None)
    if not (remark and remark.better and remark.reason and remark.cost and remark.cost >= CLEAR_COST):
        return None
    if len(choices := every_choice(view)) > MOST_MOVES:
        return None
    answer, *others = chances.chances_after(view, [coach.choice_in(view, remark.better), *choices])
    accepted = frozenset(
        place
        for place, chance in enumerate(others)
        if chance > answer - coach.NOTICEABLE or goes_out(view, choices[place])
    )
    if max(others) > answer + coach.NOTICEABLE:  # the two networks disagree on the best move
        return None
    return Position(view, remark.made, remark.better, remark.reason, remark.cost, choices, accepted)
