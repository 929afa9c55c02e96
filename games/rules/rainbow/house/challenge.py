"""Challenge: the victim of a Wild Draw Four may claim that its player held the colour in force."""

from msgspec.structs import replace

from games.rules.protocol import Illegal
from games.rules.rainbow.cards import COLOR, WILD_FOUR, Card, Cards
from games.rules.rainbow.state import Debt, Dispute, Note, State

PENALTY = 2


def opened_by(state: State, seat: int, card: Card, hand_left: Cards) -> Dispute | None:
    """`state` is before the play."""
    if not (state.options.challenge and card == WILD_FOUR and hand_left) or state.pending:
        return None
    return Dispute(seat, state.color, bluff=any(COLOR[held] == state.color for held in hand_left))


def judge(state: State, seat: int) -> State:
    if not (dispute := state.dispute):
        raise Illegal("There is nothing to challenge.")
    if dispute.bluff:
        debt, turn = Debt(dispute.seat, state.pending, "challenge"), seat
    else:
        debt, turn = Debt(seat, state.pending + PENALTY, "challenge"), state.seat_after(seat)
    verdict = Note("bluff" if dispute.bluff else "no_bluff", seat, state.color, target=dispute.seat)
    return replace(state.after_move_of(seat), debts=(debt,), pending=0, turn=turn).noting(verdict)
