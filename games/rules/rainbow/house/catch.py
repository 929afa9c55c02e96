"""Catch: a forgotten Last costs nothing, unless an opponent says so before the next turn move."""

from msgspec.structs import replace

from games.rules.protocol import Illegal
from games.rules.rainbow.house import teams
from games.rules.rainbow.state import LAST_PENALTY, Debt, Note, State


def may_call(state: State, seat: int) -> bool:
    return state.accepts_moves and state.exposed == seat


def may_catch(state: State, seat: int) -> bool:
    if state.exposed is None or not state.accepts_moves:
        return False
    return seat not in teams.side_of(state.options, len(state.hands), state.exposed)


def catch(state: State, seat: int) -> State:
    if (exposed := state.exposed) is None:
        raise Illegal("There is nobody to catch.")
    if not may_catch(state, seat):
        raise Illegal("Only an opponent may catch.")
    after = replace(state, exposed=None, caught=exposed, debts=(Debt(exposed, LAST_PENALTY, "caught"),))
    return after.noting(Note("catch", seat, state.color, target=exposed))


def call(state: State, seat: int) -> State:
    if not may_call(state, seat):
        raise Illegal("You owe no call.")
    return replace(state, exposed=None).noting(Note("call", seat, state.color))
