"""A Multi-Match position. Nothing in it is secret: a box is not here until it shows."""

from msgspec import Struct

from games.rules.multimatch.scoring import BOXES_A_SIDE, Box, Side, Verdict

GOAL = 100
BOXES = 2 * BOXES_A_SIDE
PROMPTS_A_ROUND = BOXES + 2


def factor_at(showing: int) -> int:
    return 5 - (showing - 1) // 2


def sides_of(boxes: Side, bettor: int) -> tuple[Side, Side]:
    """Boxes in the order shown, dealt out to seats 0 and 1."""
    return boxes[bettor::2], boxes[1 - bettor :: 2]


class Bet(Struct, frozen=True, array_like=True):
    seat: int
    factor: int
    seen: Side  # the boxes that were showing at this price


class Settled(Struct, frozen=True):
    bettor: int
    boxes: Side
    bet: Bet | None
    verdict: Verdict

    @property
    def points(self) -> int:
        return self.verdict.points * (self.bet.factor if self.bet else 1)


class State(Struct, frozen=True):
    duel: bool
    relaxed: bool
    round: int = 0
    running: bool = False
    boxes: tuple[Box, ...] = ()
    bet: Bet | None = None
    past_bets: tuple[Bet, ...] = ()
    last_round: Settled | None = None
    scores: tuple[int, int] = (0, 0)
    best_rounds: tuple[int, int] = (0, 0)

    @property
    def bettor(self) -> int:
        """Of the running round, or else of the next."""
        return (self.round - self.running) % 2 if self.duel else 0

    @property
    def prompt(self) -> int:
        """Rises with each box, so it also tells which price a player saw. A bet leaves it alone."""
        start = self.round * PROMPTS_A_ROUND
        return start + len(self.boxes) if self.running else start + PROMPTS_A_ROUND - 1

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score >= GOAL)


class View(Struct, frozen=True):
    seat: int | None
    board: State
