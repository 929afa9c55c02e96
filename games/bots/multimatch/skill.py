"""Bets are the only choices, so skill is what they were worth when they were placed."""

from collections import deque
from collections.abc import Iterable, Mapping

from games.bots.assessment import Assessment
from games.bots.multimatch.odds import worth
from games.rules.multimatch.state import State
from games.rules.protocol import Event

IS_GRADE = False
MARKS: Mapping[str, int] = {}
SLIPS: Mapping[str, str] = {}


def version() -> str:
    return "exact"


def skill_of(state: State, seat: int) -> float:
    return round(sum(worth(bet) * (1 if bet.seat == seat else -1) for bet in state.past_bets), 1)


def assess(steps: Iterable[tuple[State, Event | None]], seat: int) -> Assessment:
    ((end, _nothing),) = deque(steps, maxlen=1)
    return Assessment(skill_of(end, seat)) if end.winners else Assessment(why_not="few")
