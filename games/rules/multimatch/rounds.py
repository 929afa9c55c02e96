"""The events of a Multi-Match round."""

from typing import Protocol

from msgspec.structs import replace

from games.rules import fields
from games.rules.multimatch.scoring import COLORS, Box, judge
from games.rules.multimatch.state import BOXES, Bet, Settled, State, factor_at, sides_of
from games.rules.protocol import Chance, Event, Illegal
from games.rules.seal import Seal


class _Board(Protocol):
    @property
    def running(self) -> bool: ...


def start(state: State, event: Event) -> State:
    seat = fields.seat_of(event, 2)
    if state.winners:
        raise Illegal("The game has ended.")
    if state.running:
        raise Illegal("The round has already started.")
    if seat != state.bettor:
        raise Illegal("The other side starts this round.")
    return replace(state, round=state.round + 1, running=True)


def box(state: State, event: Event) -> State:
    seat = fields.seat_of(event, 2)
    background, word = (COLORS.index(fields.one_of(event, key, COLORS)) for key in ("background", "word"))
    require_running(state)
    if len(state.boxes) == BOXES:
        raise Illegal("All eight boxes are showing.")
    if seat != _next_side(state):
        raise Illegal("The next box belongs to the other side.")
    return replace(state, boxes=(*state.boxes, Box(background, word)))


def multiply(state: State, event: Event) -> State:
    seat, factor = fields.seat_of(event, 2), fields.whole_number(event, "factor", 2, 5)
    require_running(state)
    if seat != state.bettor:
        raise Illegal("Only the other side may multiply in this round.")
    if state.bet:
        raise Illegal("There is one bet a round.")
    if not state.boxes:
        raise Illegal("A bet waits for the first box.")
    for seen in (state.boxes, state.boxes[:-1]):
        if seen and factor == factor_at(len(seen)):
            return replace(state, bet=Bet(seat, factor, seen))
    raise Illegal("×%(factor)s is not on offer now.", factor=factor)


def settle(state: State, event: Event) -> State:
    require_running(state)
    if len(state.boxes) < BOXES:
        raise Illegal("A round is settled only after its eighth box.")
    settled = Settled(state.bettor, state.boxes, state.bet, judge(sides_of(state.boxes, state.bettor)))
    first, second = (settled.points if seat == settled.verdict.winner else 0 for seat in (0, 1))
    return replace(
        state,
        running=False,
        boxes=(),
        bet=None,
        past_bets=(*state.past_bets, state.bet) if state.bet else state.past_bets,
        last_round=settled,
        scores=(state.scores[0] + first, state.scores[1] + second),
        best_rounds=(max(state.best_rounds[0], first), max(state.best_rounds[1], second)),
    )


def next_by_chance(state: State, chance: Chance) -> Event:
    if len(state.boxes) == BOXES:
        return {"type": "settle"}
    seat = _next_side(state)
    return {"type": "box", "seat": seat, **colors_for(state.round, seat, len(state.boxes), chance)}


def colors_for(round_number: int, side: int, showing: int, chance: Chance) -> dict[str, str]:
    if isinstance(chance, Seal):
        rolled = chance.roll(f"{round_number}/{side}/{showing // 2}/0", len(COLORS) ** 2)
        background, word = (COLORS[index] for index in divmod(rolled, len(COLORS)))
    else:
        background, word = chance.choice(COLORS), chance.choice(COLORS)
    return {"background": background, "word": word}


def require_running(state: _Board) -> None:
    if not state.running:
        raise Illegal("No round is being played.")


def _next_side(state: State) -> int:
    return (state.bettor + len(state.boxes)) % 2
