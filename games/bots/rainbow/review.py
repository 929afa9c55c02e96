"""Rainbow's part of a review: the chance of winning, and which of a player's moves mattered."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from games.bots.rainbow import chances, coach, commentary, grading, puzzles
from games.bots.rainbow.choices import as_choice, as_move, goes_out
from games.bots.rainbow.reasons import Reason, reason_for
from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR_NAMES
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


def position_to_practise(state: State, event: Event) -> puzzles.Position | None:
    return puzzles.position_in(view_of(state, event["seat"]), event)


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


def moment_in_words(moment: Moment, names: Sequence[str]) -> str:
    view, made = moment.view, commentary.move_in_words(moment.made, names)
    lines = [f"holding {' '.join(view.hand)}, on {view.top} ({COLOR_NAMES[view.color]}): {made}"]
    for remark in moment.remarks:
        slip, better = "last", as_move(view, as_choice(moment.made))
        if remark.better:
            slip = grading.slip_between(view, as_choice(better := remark.better), as_choice(moment.made))
        lines.append(f"Better: {commentary.move_in_words(better, names)}.")
        lines[-1] += f" {grading.SLIPS[slip]}." if slip else ""
        lines[-1] += f" Cost: {remark.cost:.1%} of a win." if remark.cost else ""
    if not moment.remarks:
        lines.append(f"A good move, worth {moment.stake:.1%} of a win.")
    return "\n".join(lines)
