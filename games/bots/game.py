"""What a game tells the catalogue about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple, Protocol

from games.bots.assessment import Assessment, Assessor
from games.rules.optional import OptionalRule
from games.rules.protocol import Event, Rules
from games.rules.record import Pace, Record, states

LEVELS = ("easy", "normal", "hard")
MOMENTS = 3  # that a review shows

Options = Mapping[str, Any]
Bot = Callable[[Any, Random], Event]  # from a seat's view, and the CPUs' own dice
Interjector = Callable[[Any, Random], Event | None]  # the same, for a move that does not wait for a turn


class Step(NamedTuple):
    move: Event
    tip: str


class Novelty(NamedTuple):
    """A rule that is explained to a newcomer when they first meet it."""

    has_come_up: Callable[[Any], bool]  # from a seat's view
    line: str  # in English
    may_pass_by: Callable[[Any], bool] = lambda view: False  # and so is explained again


class Lesson(Protocol):
    """A guided game against one CPU, in which every move is known."""

    OPTIONS: Options
    OPENING: Event

    def step_at(self, prompt: int) -> Step: ...

    def require_step(self, prompt: int, made: Event) -> None: ...


class Commentary(Protocol):
    """The game's part of what `rainbow replay` and `rainbow advise` print, and of what bots are asked."""

    def question(self, view: Any, in_turn: bool) -> dict[str, Any] | None:
        """A seat's view as plain JSON, with its legal `moves` in turn or out of turn. None if it has none."""

    def advise(self, state: Any, level: str, dice: Random) -> dict[str, Any]: ...

    def advice_in_words(self, advice: dict[str, Any], names: Sequence[str]) -> str: ...

    def summary_in_words(self, summary: dict[str, Any], names: Sequence[str]) -> list[str]: ...


class Reviewer(Protocol):
    """The game's part of a review. It judges by what the seat could see."""

    def chance(self, state: Any, seat: int) -> float | None:
        """Of winning the game, if that can be judged."""

    def moment(self, state: Any, event: Event, seat: int) -> Any:
        """Something with a `weight`, for the presenter to draw, if the seat's move mattered."""

    def position_to_practise(self, state: Any, event: Event) -> Any:
        """Something with `choices` and the places of the `accepted` ones, for the presenter, or None."""

    def moment_in_words(self, moment: Any, names: Sequence[str]) -> str:
        """For `rainbow review`."""


@dataclass(frozen=True, kw_only=True)
class Game:
    slug: str
    rules: Rules[Any, Any]
    seat_counts: range
    bots: Mapping[str, Bot]  # by level, with at least LEVELS. A game for a crowd has none.
    on_timeout: Bot
    # Set for a game that seats a whole room, with no turns and no CPUs: the game that it is the crowd's
    # version of, and the options with which two people play that one.
    crowds_version_of: tuple[str, Options] | None = None
    # The points that each seat holds, in a game that is played in a cup.
    points_in_hand: Callable[[Any], Sequence[int]] = lambda state: ()

    # By level, for those that act out of turn. See `out_of_turn.interjection`.
    interjections: Mapping[str, Interjector] = field(default_factory=dict)
    optional_rules: Mapping[str, OptionalRule] = field(default_factory=dict)
    has_levels: bool = True  # whether the levels differ, and so are worth naming
    shuffles_seats: bool = True  # against CPUs. If not, the person takes seat 0.
    # The leaderboard, if any, that a game against these CPUs counts for.
    board: Callable[[Options, Sequence[str]], str] = lambda options, cpus: ""
    random_match: Options | None = None  # what its rated games are played with

    # For each type of event, the fields that anyone may see while the game goes on.
    public_fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Every key that the rules read in a record's options and events. An upload is stored without the others.
    record_keys: Sequence[str]
    follow_ups: Sequence[str] = ()  # types of event that a replay shows in one step with the move before
    round_log: str = ""  # a field of the state that only grows during a round, which a replay keeps once

    hint: Bot | None = None
    # The remarks on one event, from the state before it, for one seat. The game's presenter words them.
    coach: Callable[[Any, Event, int], Iterable[Any]] | None = None
    reviewer: Reviewer | None = None
    assessor: Assessor | None = None
    lesson: Lesson | None = None
    novelties: Mapping[str, Novelty] = field(default_factory=dict)  # by a name that seats store
    commentary: Commentary | None = None
    warm_up: Callable[[], object] = lambda: None  # slow set-up that a web process does in the background

    @property
    def is_for_a_crowd(self) -> bool:
        return self.crowds_version_of is not None

    @property
    def has_grades(self) -> bool:
        return self.assessor is not None and self.assessor.IS_GRADE

    def assess(self, record: Record, seat: int, pace: Pace = iter) -> Assessment:
        """Raises BadRecord."""
        if self.assessor is None:
            return Assessment(why_not="unjudged")
        if record.players[seat].hinted:
            return Assessment(why_not="hinted")
        return self.assessor.assess(pace(zip_longest(states(self.rules, record), record.events)), seat)
