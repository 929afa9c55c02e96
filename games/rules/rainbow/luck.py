"""The strong cards that a seat got, beside what the pile promised."""

from collections.abc import Iterator, Sequence

from games.rules.protocol import N_, Event, Luck
from games.rules.rainbow.cards import COLORS, DECK, DRAW_TWO, WILD, WILD_FOUR, Card
from games.rules.rainbow.state import State

KINDS = {
    N_("Wild"): (WILD,),
    N_("Wild Draw Four"): (WILD_FOUR,),
    N_("Draw Two"): tuple(color + DRAW_TWO for color in COLORS),
}


def luck_in(state: State, event: Event) -> Iterator[Luck]:
    """For a legal event, from the state before it. Hands that are swapped or set up are nobody's luck."""
    if event["type"] == "deal":
        for seat, hand in enumerate(event["hands"]):
            yield from _luck(seat, hand, DECK)
    elif event["type"] == "take":
        pile = list(state.pile)
        for card in event["cards"]:
            pile = pile or list(state.discards + state.buried)
            yield from _luck(event["seat"], [card], pile)
            pile.remove(card)


def _luck(seat: int, cards: Sequence[Card], pile: Sequence[Card]) -> Iterator[Luck]:
    for kind, members in KINDS.items():
        share = sum(map(pile.count, members)) / len(pile)
        yield Luck(seat, kind, sum(map(cards.count, members)), share * len(cards))
