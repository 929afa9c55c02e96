"""The moves worth weighing in a position, and how to spell one as an event."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR, COLORS, RANK, WILDS, Card, Cards, is_number, without
from games.rules.rainbow.view import View

# In a larger hand, holding one card of a number set back rarely matters, and there are too many ways to.
SMALL_HAND = 9


class Choice(NamedTuple):
    kind: str
    cards: Cards = ()
    color: str = ""  # in force after a play


DRAW, KEEP = Choice("draw"), Choice("keep")


def as_move(view: View, choice: Choice, remembers_last: bool = True) -> Event:
    move: Event = {"type": choice.kind, "seat": view.seat}
    if choice.cards:
        move["cards"] = list(choice.cards)
        if choice.cards[0] in WILDS:
            move["color"] = choice.color
        if remembers_last and view.options.last_call and len(view.hand) - len(choice.cards) == 1:
            move["last"] = True
    return move


def whole_sets(view: View) -> list[Cards]:
    """For each rank that can be led, all its cards in hand (or each lead alone, without Multi-Play)."""
    if not view.options.multi_play:
        return [(card,) for card in view.leads]
    ranks = dict.fromkeys(RANK[card] for card in view.leads)
    return [tuple([card for card in view.hand if RANK[card] == rank]) for rank in ranks]


def ways_to_play(view: View, cards: Cards) -> Iterator[Choice]:
    """One legal order of these cards for each colour that they can leave in force."""
    if cards[0] in WILDS:
        yield from (Choice("play", cards, color) for color in COLORS)
    elif len(cards) == 1:
        if cards[0] in view.leads:
            yield Choice("play", cards, COLOR[cards[0]])
    else:
        for top in dict.fromkeys(cards):
            below = without(cards, (top,))
            if lead := _first_lead(view, below):
                yield Choice("play", (lead, *without(below, (lead,)), top), COLOR[top])


def candidates(view: View) -> list[Choice]:
    parts: dict[Cards, None] = dict.fromkeys((card,) for card in view.leads)
    for cards in whole_sets(view):
        parts[cards] = None
        if len(cards) > 2 and (len(view.hand) <= SMALL_HAND or not is_number(cards[0])):
            parts.update(dict.fromkeys(without(cards, (card,)) for card in cards))
    plays = [choice for cards in parts for choice in ways_to_play(view, cards)]
    return plays + [KEEP] * bool(view.drawn) + [DRAW] * view.may_draw


def _first_lead(view: View, cards: Cards) -> Card | None:
    return next((card for card in cards if card in view.leads), None)
