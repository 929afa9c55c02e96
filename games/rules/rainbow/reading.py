"""Reads Rainbow's options and card lists from untrusted JSON."""

from games.rules import fields
from games.rules.protocol import Malformed
from games.rules.rainbow.cards import DECK, ORDER, Card, Cards
from games.rules.rainbow.state import Options


def read_options(given: fields.Fields) -> Options:
    rounds = target = None
    if given.get("target") is None:
        rounds = fields.whole_number(given, "rounds", 1, 10, default=3)
    elif given.get("rounds") is None:
        target = fields.whole_number(given, "target", 50, 1000)
    else:
        raise Malformed("A game has “rounds” or a “target”, not both.")
    stacking, multi_play, last_call = (
        fields.flag(given, rule) for rule in ("stacking", "multi_play", "last_call")
    )
    return Options(stacking, multi_play, last_call, rounds, target)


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
