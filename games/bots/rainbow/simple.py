"""The hand-written players: Easy, Normal, and two of the arena's fixed yardsticks."""

from collections import Counter
from random import Random

from games.bots.rainbow import doubt
from games.bots.rainbow.choices import (
    CHALLENGE,
    DRAW,
    KEEP,
    Choice,
    as_move,
    candidates,
    goes_out,
    ways_to_play,
    whole_sets,
)
from games.bots.rainbow.sense import must_keep, sensible, skips_partner, strands, swap_gain
from games.rules.protocol import Event
from games.rules.rainbow import MOST_SEATS_IN_FORMAT_1
from games.rules.rainbow.cards import COLOR, COLORS, POINTS, WILDS, Cards, is_number, points, without
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.rainbow.view import View

EASY_FORGETS = 0.5
NORMAL_FORGETS = 0.1

_HOUSE_RULES = [key for key, rule in OPTIONAL_RULES.items() if rule.record_format > 1]


def easy(view: View, dice: Random) -> Event:
    return as_move(view, _any_card(view, dice), dice.random() >= EASY_FORGETS)


def normal(view: View, dice: Random) -> Event:
    choice = CHALLENGE if doubt.challenges(view) else _normal_choice(view)
    return as_move(view, choice, dice.random() >= NORMAL_FORGETS)


def attentive(view: View, dice: Random) -> Event:
    """The move made for a person whose clock ran out: Normal's, with no lapse and no challenge."""
    return as_move(view, _normal_choice(view))


def random_yardstick(view: View, dice: Random) -> Event:
    return as_move(view, KEEP if _yardstick_keeps(view) else _any_of(view, view.leads, dice))


def careful_yardstick(view: View, dice: Random) -> Event:
    def preference(choice: Choice) -> tuple[bool, bool, int, int, int]:
        cards = choice.cards
        return (
            goes_out(view, choice),
            cards[0] not in WILDS,
            len(cards),
            _then_held(view, choice),
            points(cards),
        )

    return as_move(
        view, KEEP if _yardstick_keeps(view) else max(_set_plays(view), key=preference, default=DRAW)
    )


def _yardstick_keeps(view: View) -> bool:
    """The yardsticks are fixed for the games that they have always measured."""
    return must_keep(view) and (
        len(view.counts) > MOST_SEATS_IN_FORMAT_1 or any(getattr(view.options, key) for key in _HOUSE_RULES)
    )


def _any_card(view: View, dice: Random) -> Choice:
    safe = tuple([card for card in view.leads if not strands(view, Choice("play", (card,)))])
    if must_keep(view) or (view.drawn and not safe):
        return KEEP
    return _any_of(view, safe or (() if view.may_draw else view.leads), dice)


def _any_of(view: View, leads: Cards, dice: Random) -> Choice:
    if not leads:
        return DRAW
    card = dice.choice([card for card in view.hand if card in leads])
    return Choice("play", (card,), COLOR[card] or dice.choice(COLORS))


def _normal_choice(view: View) -> Choice:
    held = Counter(COLOR[card] for card in view.hand)

    def preference(choice: Choice) -> tuple[int, ...]:
        first, size = choice.cards[0], len(choice.cards)
        return (
            swap_gain(view, choice),
            first not in WILDS,
            view.options.number_finish and not is_number(first),  # numbers are needed for the end
            held[choice.color],
            POINTS[first],
            size,
            _then_held(view, choice),
        )

    choices = _set_plays(view)
    if must_keep(view) or any(strands(view, choice) or skips_partner(view, choice) for choice in choices):
        choices = sensible(view, candidates(view))
    plays = [choice for choice in choices if choice.cards]
    best = max(plays, key=preference, default=KEEP if view.drawn else DRAW)
    return KEEP if view.drawn and swap_gain(view, best) < 0 else best


def _set_plays(view: View) -> list[Choice]:
    """Whole sets, except that wilds go singly unless they go out, and no set goes out against the rules."""

    def playable_part(cards: Cards) -> Cards:
        whole_hand = len(cards) == len(view.hand)
        if whole_hand and view.options.number_finish and not is_number(cards[0]):
            return view.leads[:1]
        return cards[:1] if cards[0] in WILDS and not whole_hand else cards

    return [choice for cards in whole_sets(view) for choice in ways_to_play(view, playable_part(cards))]


def _then_held(view: View, choice: Choice) -> int:
    return sum(COLOR[card] == choice.color for card in without(view.hand, choice.cards))
