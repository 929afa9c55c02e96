"""The hand-written players: Easy, Normal, and the arena's two fixed yardsticks."""

from collections import Counter
from random import Random

from games.bots.rainbow.choices import DRAW, Choice, as_move, ways_to_play, whole_sets
from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR, COLORS, POINTS, WILDS, points, without
from games.rules.rainbow.view import View

EASY_FORGETS = 0.5
NORMAL_FORGETS = 0.1


def easy(view: View, chance: Random) -> Event:
    return as_move(view, _any_card(view, chance), chance.random() >= EASY_FORGETS)


def normal(view: View, chance: Random) -> Event:
    return as_move(view, _normal_choice(view), chance.random() >= NORMAL_FORGETS)


def attentive(view: View, chance: Random) -> Event:
    """Normal without the lapses: the move made for a person whose clock ran out."""
    return as_move(view, _normal_choice(view))


def random_yardstick(view: View, chance: Random) -> Event:
    return as_move(view, _any_card(view, chance))


def careful_yardstick(view: View, chance: Random) -> Event:
    def preference(choice: Choice) -> tuple[bool, bool, int, int, int]:
        cards = choice.cards
        going_out = len(cards) == len(view.hand)
        return going_out, cards[0] not in WILDS, len(cards), _then_held(view, choice), points(cards)

    return as_move(view, max(_set_plays(view), key=preference, default=DRAW))


def _any_card(view: View, chance: Random) -> Choice:
    if not view.leads:
        return DRAW
    card = chance.choice([card for card in view.hand if card in view.leads])
    return Choice("play", (card,), COLOR[card] or chance.choice(COLORS))


def _normal_choice(view: View) -> Choice:
    held = Counter(COLOR[card] for card in view.hand)

    def preference(choice: Choice) -> tuple[bool, int, int, int, int]:
        first, size = choice.cards[0], len(choice.cards)
        return first not in WILDS, held[choice.color], POINTS[first], size, _then_held(view, choice)

    return max(_set_plays(view), key=preference, default=DRAW)


def _set_plays(view: View) -> list[Choice]:
    """Whole sets, except that wilds go singly unless they are the whole hand."""
    sets = (s[:1] if s[0] in WILDS and len(s) < len(view.hand) else s for s in whole_sets(view))
    return [choice for cards in sets for choice in ways_to_play(view, cards)]


def _then_held(view: View, choice: Choice) -> int:
    return sum(COLOR[card] == choice.color for card in without(view.hand, choice.cards))
