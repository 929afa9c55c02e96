"""Reads Rainbow's card lists from untrusted JSON."""

from games.rules.protocol import Malformed
from games.rules.rainbow.cards import DECK, ORDER, Card, Cards


def read_card(value: object, key: str) -> Card:
    if not isinstance(value, str) or value not in ORDER:
        raise Malformed("“%(key)s” must hold card codes such as r5, gS or W4.", key=key)
    return value


def read_cards(value: object, key: str) -> Cards:
    if not isinstance(value, list) or len(value) > len(DECK):
        raise Malformed("“%(key)s” must be a list of at most 108 cards.", key=key)
    return tuple([read_card(card, key) for card in value])


def read_hands(value: object, seats: int) -> tuple[Cards, ...]:
    if not isinstance(value, list) or len(value) != seats:
        raise Malformed("“hands” must list one hand for each player.")
    return tuple(read_cards(hand, "hands") for hand in value)
