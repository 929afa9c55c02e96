"""The deck. A card is its code: `r5`, `gS`, `W`, `W4`."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

COLORS = ("r", "y", "g", "b")
COLOR_NAMES = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
SKIP, REVERSE, DRAW_TWO, WILD, WILD_FOUR = "S", "R", "D", "W", "W4"
WILDS = (WILD, WILD_FOUR)
HAND_SIZE = 7

DECK: Cards = (
    *(color + rank for color in COLORS for rank in "0112233445566778899SSRRDD"),
    *[WILD] * 4,
    *[WILD_FOUR] * 4,
)
ORDER = {card: place for place, card in enumerate(dict.fromkeys(DECK))}
RANK = {card: card if card in WILDS else card[1] for card in ORDER}
COLOR = {card: "" if card in WILDS else card[0] for card in ORDER}
POINTS = {card: 50 if card in WILDS else int(card[1]) if card[1].isdigit() else 20 for card in ORDER}
CARDS_OWED = {DRAW_TWO: 2, WILD_FOUR: 4}


def is_number(card: Card) -> bool:
    return RANK[card].isdigit()


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card] for card in cards)


def without(cards: Cards, removed: Iterable[Card]) -> Cards:
    """Raises KeyError, naming the card, if one is missing."""
    left = list(cards)
    for card in removed:
        try:
            left.remove(card)
        except ValueError:
            raise KeyError(card) from None
    return tuple(left)


def fits(card: Card, top: Card, color: str, pending: int) -> bool:
    """Whether a card may go down first on this table."""
    if pending:
        return card == WILD_FOUR or RANK[card] == RANK[top]
    return COLOR[card] == color or RANK[card] == RANK[top] or card in WILDS
