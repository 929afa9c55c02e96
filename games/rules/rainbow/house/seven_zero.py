"""Seven-Zero: a 7 swaps two hands, and a 0 passes every hand on."""

from msgspec.structs import replace

from games.rules import fields
from games.rules.protocol import Event, Illegal
from games.rules.rainbow.cards import RANK, Card, Cards
from games.rules.rainbow.options import Options
from games.rules.rainbow.state import Note, State

SWAP, PASS_ON = "7", "0"


def moves_hands(options: Options, card: Card, hand_left: Cards) -> bool:
    return options.seven_zero and bool(hand_left) and RANK[card] in (SWAP, PASS_ON)


def needs_target(options: Options, card: Card, hand_left: Cards) -> bool:
    return RANK[card] == SWAP and moves_hands(options, card, hand_left)


def move_hands(state: State, seat: int, event: Event) -> State:
    """`state` is after the play."""
    hands = list(state.hands)
    if RANK[state.top] == PASS_ON:
        hands = [hands[state.seat_after(receiver, -1)] for receiver in range(len(hands))]
        return replace(state, hands=tuple(hands)).noting(Note("pass_on", seat, state.color))
    if event.get("target") is None:
        raise Illegal("A 7 must name the seat to swap hands with.")
    target = fields.whole_number(event, "target", 0, len(hands) - 1)
    if target == seat:
        raise Illegal("A 7 swaps hands with another seat.")
    hands[seat], hands[target] = hands[target], hands[seat]
    return replace(state, hands=tuple(hands)).noting(Note("swap", seat, state.color, target=target))
