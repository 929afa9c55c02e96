"""Draw Until It Fits: a draw goes on until a card fits, or none is left."""

from games.rules.protocol import Illegal
from games.rules.rainbow.cards import Cards, fits
from games.rules.rainbow.state import Debt, State


def applies(state: State, debt: Debt) -> bool:
    return state.options.draw_to_match and debt.cause == "draw"


def is_enough(state: State, cards: Cards) -> bool:
    return len(cards) >= state.takeable or (bool(cards) and fits(cards[-1], state.top, state.color, 0))


def require(state: State, cards: Cards) -> None:
    if any(fits(card, state.top, state.color, 0) for card in cards[:-1]):
        raise Illegal("The draw stops at the first card that fits.")
    if not is_enough(state, cards):
        raise Illegal("The draw goes on until a card fits.")
