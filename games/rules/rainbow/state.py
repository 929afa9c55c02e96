"""A Rainbow position."""

from typing import Literal

from msgspec import Struct

from games.rules.rainbow.cards import DECK, Card, Cards, fits
from games.rules.rainbow.options import Options

Cause = Literal["draw", "stack", "penalty"]


class Debt(Struct, frozen=True, array_like=True):
    seat: int
    count: int
    cause: Cause


class Note(Struct, frozen=True, array_like=True):
    """Something that the whole table saw. `color` is the one in force afterwards."""

    kind: Literal["deal", "play", "keep", "pass", "draw", "stack", "penalty"]
    seat: int
    color: str
    count: int = 0
    cards: Cards = ()
    last: bool = False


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
    drawn: Card | None = None
    debts: tuple[Debt, ...] = ()
    round_winner: int | None = None
    history: tuple[Note, ...] = ()
    over: bool = False

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps * self.direction) % len(self.hands)

    def leads(self, seat: int) -> Cards:
        """The cards that this seat may put down first, now."""
        if seat != self.turn or self.debts:
            return ()
        if self.drawn:
            return (self.drawn,)
        cards = dict.fromkeys(self.hands[seat])
        return tuple([card for card in cards if fits(card, self.top, self.color, self.pending)])

    @property
    def takeable(self) -> int:
        return len(self.pile) + len(self.discards) + len(self.buried)

    @property
    def winners(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if self.over and score == best)
