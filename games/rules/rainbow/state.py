"""A Rainbow position."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.rainbow.cards import DECK, Card, Cards
from games.rules.rainbow.options import Options

LAST_PENALTY = 2

Cause = Literal["draw", "stack", "penalty", "caught", "challenge"]
Deed = Literal["deal", "play", "keep", "pass", "swap", "pass_on", "catch", "call", "bluff", "no_bluff"]


class Debt(Struct, frozen=True, array_like=True):
    seat: int
    count: int
    cause: Cause


class Dispute(Struct, frozen=True, array_like=True):
    """A Wild Draw Four that may still be challenged."""

    seat: int
    color: str  # in force before it
    bluff: bool  # a secret of that seat


class Note(Struct, frozen=True, array_like=True):
    """Something that the whole table saw: a deed, or cards taken. `color` is the one in force afterwards."""

    kind: Deed | Cause
    seat: int
    color: str
    count: int = 0
    cards: Cards = ()
    last: bool = False
    jumped: bool = False
    target: int | None = None  # who was swapped with, caught or challenged


class State(Struct, frozen=True):
    options: Options
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    best_rounds: tuple[int, ...]
    prompt: int = 0
    round: int = 0
    pile: Cards = DECK  # a bag: its order says nothing about what comes next
    discards: Cards = ()
    buried: Cards = ()  # discards of a set-up position, which nobody saw go down
    top: Card = ""
    color: str = ""
    turn: int | None = None
    direction: int = 1
    pending: int = 0
    debts: tuple[Debt, ...] = ()
    round_winner: int | None = None
    history: tuple[Note, ...] = ()
    over: bool = False
    received: tuple[int, ...] = ()  # how many cards each seat has had from the pile this round

    # These last until the next turn move.
    mover: int | None = None
    drawn: Card | None = None
    just_played: bool = False
    dispute: Dispute | None = None
    exposed: int | None = None
    caught: int | None = None

    def after_move_of(self, seat: int) -> "State":
        """What every turn move does: it raises the prompt, and ends whatever was open."""
        return replace(
            self,
            prompt=self.prompt + 1,
            mover=seat,
            drawn=None,
            just_played=False,
            dispute=None,
            exposed=None,
            caught=None,
        )

    def noting(self, note: Note) -> "State":
        return replace(self, history=(*self.history, note))

    def with_hand(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps * self.direction) % len(self.hands)

    @property
    def accepts_moves(self) -> bool:
        return self.turn is not None and not self.debts

    @property
    def takeable(self) -> int:
        return len(self.pile) + len(self.discards) + len(self.buried)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))
