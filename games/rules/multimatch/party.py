"""Multi-Match Party: a whole room shares one board, and everyone may back a side."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules import fields
from games.rules.multimatch import BOX_SECONDS, price_of_bet, require_current, rounds
from games.rules.multimatch.scoring import COLORS, Box, Side, Verdict, judge
from games.rules.multimatch.state import BOXES, GOAL, PROMPTS_A_ROUND, factor_at, sides_of
from games.rules.protocol import (
    LATEST_FORMAT,
    Chance,
    Event,
    Illegal,
    Malformed,
    Score,
    Submission,
    Wait,
    Waiting,
    places_by,
)
from games.rules.seal import Seal

MOST_SEATS, LAST_ROUND = 50, 30
OPENING_SECONDS, REST_SECONDS = 10.0, 4.0


class Backing(Struct, frozen=True, array_like=True):
    seat: int
    side: int
    factor: int


class PartyRound(Struct, frozen=True):
    boxes: Side
    bets: tuple[Backing, ...]
    verdict: Verdict
    gains: tuple[int, ...]  # by seat. A loss stops at zero.


class PartyState(Struct, frozen=True):
    """Nothing in it is secret, so it is every seat's view too."""

    scores: tuple[int, ...]
    best_rounds: tuple[int, ...]
    round: int = 0
    running: bool = False
    boxes: tuple[Box, ...] = ()
    bets: tuple[Backing, ...] = ()
    last_round: PartyRound | None = None

    @property
    def prompt(self) -> int:
        """Bets leave it alone, so that none can make another stale."""
        start = self.round * PROMPTS_A_ROUND
        return start + len(self.boxes) if self.running else start + PROMPTS_A_ROUND - 1

    @property
    def is_over(self) -> bool:
        return not self.running and (self.round == LAST_ROUND or max(self.scores) >= GOAL)

    @property
    def winners(self) -> tuple[int, ...]:
        best = max(self.scores) if self.is_over else 0
        return tuple(seat for seat, score in enumerate(self.scores) if score == best) if best else ()


class Party:
    state_type = PartyState

    def initial(
        self, options: Mapping[str, Any], seats: int, record_format: int = LATEST_FORMAT
    ) -> PartyState:
        if not 2 <= seats <= MOST_SEATS:
            raise Malformed("A Party is for two to fifty players.")
        if record_format < 2:
            raise Malformed("A Party needs format 2.")
        return PartyState((0,) * seats, (0,) * seats)

    def record_format(self, options: Mapping[str, Any], seats: int) -> int:
        return 2

    def evolve(self, state: PartyState, event: Event) -> PartyState:
        return _EVENTS[fields.one_of(event, "type", _EVENTS)](state, event)

    def decide(self, state: PartyState, seat: int, submission: Submission, chance: Chance) -> list[Event]:
        fields.one_of(submission.move, "type", ["bet"])
        side = fields.whole_number(submission.move, "side", 0, 1)
        boxes_since = require_current("multiply", state.prompt, submission.prompt, len(state.boxes))
        rounds.require_running(state)
        factor = price_of_bet(len(state.boxes), boxes_since, submission.elapsed)
        event = {"type": "bet", "seat": seat, "side": side, "factor": factor}
        _bet(state, event)
        return [event]

    def advance(self, state: PartyState, chance: Chance) -> list[Event]:
        if state.running:
            return [_next_by_chance(state, chance)]
        return [{"type": "start"}, _next_by_chance(_start(state, {}), chance)]

    def follows_seed(self, state: PartyState, event: Event, seal: Seal) -> bool:
        return event["type"] != "box" or _next_by_chance(state, seal).items() <= event.items()

    def waiting(self, state: PartyState) -> Waiting | None:
        if state.is_over:
            return None
        seconds = BOX_SECONDS if state.running else REST_SECONDS if state.round else OPENING_SECONDS
        return Waiting(state.prompt, Wait.TICK, actors=tuple(range(len(state.scores))), seconds=seconds)

    def view(self, state: PartyState, seat: int | None, *, face_up: bool = False) -> PartyState:
        return state

    def score(self, state: PartyState) -> Score:
        return Score(state.round, state.scores, state.best_rounds, state.winners, places_by(state.scores))

    def summary(self, state: PartyState) -> dict[str, Any]:
        last = state.last_round and state.last_round.verdict
        return {
            "round": state.round,
            "scores": list(state.scores),
            "over": state.is_over,
            "winners": list(state.winners),
            "last_round": last and {name: getattr(last, name) for name in last.__struct_fields__},
        }


def _start(state: PartyState, event: Event) -> PartyState:
    if state.is_over:
        raise Illegal("The game has ended.")
    if state.running:
        raise Illegal("The round has already started.")
    return replace(state, round=state.round + 1, running=True)


def _box(state: PartyState, event: Event) -> PartyState:
    side = fields.whole_number(event, "side", 0, 1)
    background, word = (COLORS.index(fields.one_of(event, key, COLORS)) for key in ("background", "word"))
    rounds.require_running(state)
    if len(state.boxes) == BOXES:
        raise Illegal("All eight boxes are showing.")
    if side != len(state.boxes) % 2:
        raise Illegal("The next box belongs to the other side.")
    return replace(state, boxes=(*state.boxes, Box(background, word)))


def _bet(state: PartyState, event: Event) -> PartyState:
    seat, side = fields.seat_of(event, len(state.scores)), fields.whole_number(event, "side", 0, 1)
    factor, showing = fields.whole_number(event, "factor", 2, 5), len(state.boxes)
    rounds.require_running(state)
    if any(bet.seat == seat for bet in state.bets):
        raise Illegal("There is one bet a round.")
    if not showing:
        raise Illegal("A bet waits for the first box.")
    if factor not in (factor_at(showing), factor_at(max(showing - 1, 1))):
        raise Illegal("×%(factor)s is not on offer now.", factor=factor)
    return replace(state, bets=(*state.bets, Backing(seat, side, factor)))


def _settle(state: PartyState, event: Event) -> PartyState:
    rounds.require_running(state)
    if len(state.boxes) < BOXES:
        raise Illegal("A round is settled only after its eighth box.")
    verdict, gains = judge(sides_of(state.boxes, 0)), [0] * len(state.scores)
    for bet in state.bets:
        stake = verdict.points * bet.factor
        gains[bet.seat] = stake if bet.side == verdict.winner else -min(stake, state.scores[bet.seat])
    return PartyState(
        scores=tuple(map(sum, zip(state.scores, gains, strict=True))),
        best_rounds=tuple(map(max, state.best_rounds, gains)),
        round=state.round,
        last_round=PartyRound(state.boxes, state.bets, verdict, tuple(gains)),
    )


def _next_by_chance(state: PartyState, chance: Chance) -> Event:
    if (showing := len(state.boxes)) == BOXES:
        return {"type": "settle"}
    return {
        "type": "box",
        "side": showing % 2,
        **rounds.colors_for(state.round, showing % 2, showing, chance),
    }


_EVENTS = {"start": _start, "box": _box, "bet": _bet, "settle": _settle}
