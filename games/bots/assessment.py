"""How well one seat played a game, apart from its luck."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from games.rules.protocol import N_, Event

WHY_NOT = {
    "hinted": N_("No grade, because a hint was taken."),
    "few": N_("No grade, because there were too few real choices."),
    "damaged": N_("No grade, because this game’s log is damaged."),
    "unjudged": N_("No grade, because the coach cannot judge these rules or this many players."),
}


class Puzzle(NamedTuple):
    """A slip whose better move is clear enough to practise."""

    frame: int  # how many events came before it
    cost: float


class Assessment(Struct, frozen=True):
    figure: float | None = None
    why_not: str = ""  # a key of WHY_NOT
    costs: dict[str, float] = {}  # the chance of winning that each kind of slip gave up
    puzzles: tuple[Puzzle, ...] = ()


class Assessor(Protocol):
    IS_GRADE: bool  # whether its figure is a grade from 0 to 100
    MARKS: Mapping[str, int]  # what each level of CPU gets on average
    SLIPS: Mapping[str, str]  # the name of each kind

    def version(self) -> str:
        """Changes whenever the same game could get another figure."""

    def assess(self, steps: Iterable[tuple[Any, Event | None]], seat: int) -> Assessment:
        """From each state and the event that followed it. None follows the last."""
