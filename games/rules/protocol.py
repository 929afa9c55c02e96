"""What every game's rules offer to the site, the CPUs and the record commands."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from games.rules.seal import Seal

Event = dict[str, Any]
Chance = Random | Seal  # only rules that are Sealable are ever given a seal
LATEST_FORMAT = 2  # of game records
StateT = TypeVar("StateT")
_RENEWED = 10**8
ViewT_co = TypeVar("ViewT_co", covariant=True)


def N_(text: str) -> str:
    """Marks text for translation where it is shown. The rules know nothing of Django."""
    return text


class RuleError(Exception):
    """Keeps its wording and values apart, so that the site can translate it."""

    def __init__(self, wording: str, **values: object) -> None:
        super().__init__(wording % values if values else wording)
        self.wording = wording
        self.values = values


class Malformed(RuleError):
    """The input has the wrong shape, whatever the position."""


class Illegal(RuleError):
    """The input is well formed, but the position does not allow it."""


class BrokenSeal(Illegal):
    """The record is not what its seed gives."""


class Stale(Illegal):
    """The move answers a prompt that the game has left behind."""


class Overtaken(Stale):
    """The move crossed another seat's, which was stored first."""

    def __init__(self, seat: int) -> None:
        super().__init__("Another player was quicker.")
        self.seat = seat


class Wait(StrEnum):
    TURN = "turn"  # one seat must move
    INTERVAL = "interval"  # between rounds, until all are ready
    TICK = "tick"  # chance acts after a fixed time


class Waiting(Struct, frozen=True):
    prompt: int
    kind: Wait
    seat: int | None = None  # whose turn it is, and so whose clock runs
    actors: tuple[int, ...] = ()  # every seat that may act, as far as the whole table can tell
    seconds: float = 0.0  # until a tick; in a turn, the least that CPUs must wait
    mid_turn: bool = False  # the seat has begun this turn with an earlier move
    renewed_for: int | None = None  # a seat whose hand has changed since the prompt began

    def prompt_for(self, seat: int | None) -> int:
        """What that seat's moves must name. Those made before its hand changed are stale."""
        return self.prompt + (_RENEWED if seat is not None and seat == self.renewed_for else 0)


class Submission(Struct, frozen=True):
    """A move, the prompt that its player saw, and the age in seconds of the game's current prompt."""

    move: Event
    prompt: int
    elapsed: float = 0.0


class Score(Struct, frozen=True):
    rounds: int
    totals: tuple[int, ...]
    best_rounds: tuple[int, ...]
    winners: tuple[int, ...]  # empty until the game is over
    places: tuple[int, ...]  # by seat, from 1
    teams: tuple[int, ...] = ()  # by seat, if there are any


class Luck(Struct, frozen=True):
    """How many of one kind of good thing chance gave a seat, and how many it gives on average."""

    seat: int
    kind: str  # in English, and translated where it is shown
    got: int = 0
    expected: float = 0.0

    def __add__(self, more: "Luck") -> "Luck":
        return Luck(self.seat, self.kind, self.got + more.got, self.expected + more.expected)


def places_by(merits: Sequence[int]) -> tuple[int, ...]:
    """The highest is first, and equals share a place."""
    rising = sorted(merits)
    return tuple([1 + len(rising) - bisect_right(rising, merit) for merit in merits])


class Rules(Protocol[StateT, ViewT_co]):
    @property
    def state_type(self) -> type[StateT]: ...

    def initial(
        self, options: Mapping[str, Any], seats: int, record_format: int = LATEST_FORMAT
    ) -> StateT: ...

    def record_format(self, options: Mapping[str, Any], seats: int) -> int:
        """The oldest that can tell such a game."""

    def evolve(self, state: StateT, event: Event) -> StateT:
        """The state after an event. Raises RuleError if the event cannot happen."""

    def decide(self, state: StateT, seat: int, submission: Submission, chance: Chance) -> list[Event]:
        """The events that a move causes. `chance` is the match's own, and no CPU's. Raises RuleError."""

    def advance(self, state: StateT, chance: Chance) -> list[Event]:
        """The events that end an interval or a tick."""

    def waiting(self, state: StateT) -> Waiting | None:
        """What must happen next, or None once the game is over."""

    def view(self, state: StateT, seat: int | None, *, face_up: bool = False) -> ViewT_co:
        """What a seat, or a spectator, may know. `face_up` is for replays of ended games."""

    def score(self, state: StateT) -> Score: ...

    def summary(self, state: StateT) -> dict[str, Any]:
        """The whole position, as `rainbow replay --json` prints it."""


@runtime_checkable
class Sealable(Protocol):
    """Rules that can take all their chance from a seed. Games with other rules are played unsealed."""

    def follows_seed(self, state: Any, event: Event, seal: Seal) -> bool:
        """Whether a legal event holds no chance but the seed's, from the state before it."""


@runtime_checkable
class TellsLuck(Protocol):
    def luck_in(self, state: Any, event: Event) -> Iterable[Luck]:
        """Of a legal event, from the state before it."""
