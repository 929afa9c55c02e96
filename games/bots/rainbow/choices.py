"""The moves worth weighing in a position, and how to spell one as an event."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR, COLORS, RANK, WILDS, Card, Cards, is_number, without
from games.rules.rainbow.house import seven_zero
from games.rules.rainbow.view import View

# In a larger hand, holding one card of a number set back rarely matters, and there are too many ways to.
SMALL_HAND = 9


class Choice(NamedTuple):
    kind: str
    cards: Cards = ()
    color: str = ""  # in force after a play
    target: int | None = None  # of a 7 that swaps hands. Left out, it is `swap_target`.


DRAW, KEEP, CHALLENGE = Choice("draw"), Choice("keep"), Choice("challenge")
WAIT = Choice("wait")  # no move: the position as it stands


def as_move(view: View, choice: Choice, remembers_last: bool = True) -> Event:
    move: Event = {"type": choice.kind, "seat": view.seat}
    if choice.cards:
        move["cards"] = list(choice.cards)
        if choice.cards[0] in WILDS:
            move["color"] = choice.color
        if moves_hands(view, choice) and RANK[choice.cards[0]] == seven_zero.SWAP:
            move["target"] = swap_target(view, choice)
        if remembers_last and owes_last(view, choice):
            move["last"] = True
    return move


def as_choice(move: Event) -> Choice:
    if move["type"] != "play":
        return Choice(move["type"])
    cards = tuple(move["cards"])
    return Choice("play", cards, move.get("color") or COLOR[cards[-1]], move.get("target"))


def goes_out(view: View, choice: Choice) -> bool:
    return len(choice.cards) == len(view.hand)


def owes_last(view: View, choice: Choice) -> bool:
    leaves_one = bool(choice.cards) and len(view.hand) - len(choice.cards) == 1
    return view.options.last_call and leaves_one and not moves_hands(view, choice)


def moves_hands(view: View, choice: Choice) -> bool:
    cards = choice.cards
    return bool(cards) and seven_zero.moves_hands(view.options, cards[0], view.hand[len(cards) :])


def swap_target(view: View, choice: Choice) -> int:
    """The opponent with the fewest cards, the last to play among equals. A better hand goes to a partner."""
    if choice.target is not None:
        return choice.target
    assert view.seat is not None
    seats = len(view.counts)
    behind = [(view.seat - steps * view.direction) % seats for steps in range(1, seats)]
    richest = min((seat for seat in behind if seat != view.partner), key=view.counts.__getitem__)
    if view.partner is not None and len(view.hand) - len(choice.cards) < view.counts[richest]:
        return view.partner
    return richest


def hands_from(view: View, choice: Choice) -> list[int]:
    """For each seat, whose hand it holds after the choice."""
    assert view.seat is not None
    seats = list(range(len(view.counts)))
    if not moves_hands(view, choice):
        return seats
    if RANK[choice.cards[0]] == seven_zero.PASS_ON:
        return [(seat - view.direction) % len(seats) for seat in seats]
    target = swap_target(view, choice)
    seats[view.seat], seats[target] = target, view.seat
    return seats


def counts_after(view: View, choice: Choice) -> list[int]:
    return [view.counts[seat] - len(choice.cards) * (seat == view.seat) for seat in hands_from(view, choice)]


def whole_sets(view: View) -> list[Cards]:
    """For each rank that can be led, all its cards in hand (or each lead alone, without Multi-Play)."""
    if not view.options.multi_play:
        return [(card,) for card in view.leads]
    ranks = dict.fromkeys(RANK[card] for card in view.leads)
    return [tuple([card for card in view.hand if RANK[card] == rank]) for rank in ranks]


def ways_to_play(view: View, cards: Cards) -> Iterator[Choice]:
    """One legal order of these cards for each colour that they can leave in force."""
    if view.options.number_finish and len(cards) == len(view.hand) and not is_number(cards[0]):
        return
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
