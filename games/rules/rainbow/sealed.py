"""From a seed to cards."""

from collections.abc import Callable
from itertools import count

from games.rules.protocol import Event
from games.rules.rainbow.cards import DECK, HAND_SIZE, Card, is_number
from games.rules.seal import Seal

# Each place's card, and which copy of that card it is.
_PLACES = tuple((card, DECK[: place + 1].count(card)) for place, card in enumerate(DECK))


def deal(seal: Seal, round_number: int, seats: int) -> Event:
    pile, hands = list(DECK), [list[Card]() for _ in range(seats)]
    for number in range(HAND_SIZE):
        for seat, hand in enumerate(hands):
            hand.append(take_from(pile, seal, f"{round_number}/{seat}/{number}"))
    return {"type": "deal", "hands": hands, "top": take_from(pile, seal, f"{round_number}/top/0", is_number)}


def take_from(pile: list[Card], seal: Seal, label: str, wanted: Callable[[Card], bool] = bool) -> Card:
    """Removes a card from a pile that holds a wanted one. Each is equally likely."""
    rolled = (_PLACES[seal.roll(f"{label}/{attempt}", len(_PLACES))] for attempt in count())
    card = next(card for card, copy in rolled if pile.count(card) >= copy and wanted(card))
    pile.remove(card)
    return card
