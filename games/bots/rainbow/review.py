"""Rainbow's part of a review: the chance of winning, and which of a player's moves mattered."""

from dataclasses import dataclass
from statistics import fmean

from games.bots.rainbow import chances, coach
from games.bots.rainbow.choices import as_move, goes_out
from games.bots.rainbow.reasons import Reason, reason_for
from games.rules.protocol import Event
from games.rules.rainbow.state import State
from games.rules.rainbow.view import View, view_of

# A move that Hard would make too is worth showing if it beat the average of the others by this much.
WELL_CHOSEN = 0.02
UNWEIGHED = 0.001  # a slip whose cost is not known


@dataclass(frozen=True)
class Moment:
    view: View
    made: Event
    remarks: tuple[coach.Remark, ...]  # none for a good move
    stake: float  # the chance lost, or for a good move the chance gained
    reason: Reason | None = None  # for a good move

    @property
    def weight(self) -> float:
        """Any slip teaches more than a good move."""
        return self.stake + bool(self.remarks)


def chance(state: State, seat: int) -> float | None:
    if not chances.can_judge(state.options, len(state.hands)):
        return None
    return chances.chance(view_of(state, seat))


def moment(state: State, event: Event, seat: int) -> Moment | None:
    if not coach.is_own_move(event, seat):
        return None
    view = view_of(state, seat)
    choice = coach.choice_in(view, event)
    made = as_move(view, choice, bool(event.get("last")))
    if remarks := tuple(coach.remarks_on_move(view, event)):
        return Moment(view, made, remarks, sum(remark.cost or UNWEIGHED for remark in remarks))
    if seat != view.turn or goes_out(view, choice) or not coach.is_same(choice, coach.hards_choice(view)):
        return None
    if (own := coach.chance_if_known(view, made)) is None:
        return None
    others = [
        each
        for other, each in chances.chances_of_choices(view).items()
        if not coach.is_same(other._replace(target=choice.target), choice)
    ]
    if not others or own < max(others) or own - fmean(others) < WELL_CHOSEN:
        return None
    return Moment(view, made, (), own - fmean(others), reason_for(view, choice))
