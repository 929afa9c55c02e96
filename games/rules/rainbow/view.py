"""What one seat may know. Built from allowed fields, so a new secret in State stays secret."""

from msgspec import Struct

from games.rules.rainbow import turns
from games.rules.rainbow.cards import Card, Cards, points
from games.rules.rainbow.house import catch, jump_in, teams
from games.rules.rainbow.options import Options
from games.rules.rainbow.state import Note, State


class View(Struct, frozen=True):
    seat: int | None
    options: Options
    round: int
    hand: Cards
    counts: tuple[int, ...]
    shown: tuple[Cards, ...] | None  # every hand: for players after a round, and in replays
    left_over: tuple[int, ...]  # each hand's points, after a round
    pile: int
    discards: Cards
    top: Card
    color: str
    turn: int | None
    direction: int
    pending: int
    history: tuple[Note, ...]
    scores: tuple[int, ...]
    round_winner: int | None
    leads: Cards
    drawn: Card | None
    may_draw: bool
    partner: int | None
    jumps: Cards  # what may go down out of turn
    exposed: int | None
    may_catch: bool
    disputed_color: str  # while a Wild Draw Four may be challenged, the colour in force before it

    @property
    def may_call(self) -> bool:
        return self.exposed is not None and self.exposed == self.seat

    @property
    def may_challenge(self) -> bool:
        return bool(self.disputed_color) and self.seat == self.turn


def view_of(state: State, seat: int | None, face_up: bool = False) -> View:
    to_move = seat is not None and seat == state.turn and not state.debts
    leads = () if seat is None else turns.leads(state, seat)
    round_winner = None if state.debts else state.round_winner
    return View(
        seat=seat,
        options=state.options,
        round=state.round,
        hand=() if seat is None else state.hands[seat],
        counts=tuple(map(len, state.hands)),
        shown=state.hands if face_up or (round_winner is not None and seat is not None) else None,
        left_over=() if round_winner is None else tuple(map(points, state.hands)),
        pile=len(state.pile),
        discards=state.discards,
        top=state.top,
        color=state.color,
        turn=state.turn,
        direction=state.direction,
        pending=state.pending,
        history=state.history,
        scores=state.scores,
        round_winner=round_winner,
        leads=leads,
        drawn=state.drawn if to_move else None,
        may_draw=seat is not None and turns.may_draw(state, seat),
        partner=teams.side_of(state.options, len(state.hands), seat)[-1]
        if state.options.teams and seat is not None
        else None,
        jumps=() if seat is None else jump_in.cards_of(state, seat),
        exposed=None if state.debts else state.exposed,
        may_catch=seat is not None and catch.may_catch(state, seat),
        disputed_color=state.dispute.color if state.dispute and not state.debts else "",
    )
