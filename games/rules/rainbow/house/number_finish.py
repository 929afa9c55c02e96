"""Number Finish: only a number card, or a set of them, may go out."""

from games.rules.protocol import Illegal
from games.rules.rainbow.cards import Cards, is_number
from games.rules.rainbow.state import State


def strands(state: State, hand: Cards) -> bool:
    return state.options.number_finish and len(hand) == 1 and not is_number(hand[0])


def require(state: State, cards: Cards, hand_left: Cards) -> None:
    if state.options.number_finish and not hand_left and not is_number(cards[0]):
        raise Illegal("Only a number card may go out.")
