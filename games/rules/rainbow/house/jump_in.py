"""Jump-In: the twin of the card just played may follow it out of turn."""

from games.rules.protocol import Illegal
from games.rules.rainbow.cards import WILDS, Cards
from games.rules.rainbow.house import number_finish
from games.rules.rainbow.state import State


def is_open(state: State) -> bool:
    """Says nothing about who holds the twin."""
    return state.options.jump_in and state.just_played and state.top not in WILDS and state.accepts_moves


def cards_of(state: State, seat: int) -> Cards:
    hand = state.hands[seat]
    may = seat != state.turn and is_open(state) and state.top in hand
    return (state.top,) if may and not number_finish.strands(state, hand) else ()


def require(state: State, cards: Cards) -> None:
    """For a play out of turn."""
    if not is_open(state):
        raise Illegal("It is not your turn.")
    if cards != (state.top,):
        raise Illegal("To jump in, play one card that is the same as the top card.")
