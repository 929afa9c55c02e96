"""Rainbow's cards: their names, their faces, and the tags that draw them."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy

from games.present import words
from games.present.fragments import cached_per_language, fragment, joined
from games.rules.rainbow.cards import COLOR, COLOR_NAMES, RANK, WILDS, Card, Cards

RANKS = {
    "S": gettext_lazy("Skip"),
    "R": gettext_lazy("Reverse"),
    "D": gettext_lazy("Draw Two"),
    "W": gettext_lazy("Wild"),
    "W4": gettext_lazy("Wild Draw Four"),
}
_SYMBOLS = {"S": "skip", "R": "reverse"}
_FACES = {"D": "+2", "W4": "+4", "W": ""}

library = template.Library()


def color_name(letter: str) -> str:
    return str(words.COLORS[COLOR_NAMES[letter]])


def card_name(card: Card) -> str:
    rank = str(RANKS.get(RANK[card], RANK[card]))
    if card in WILDS:
        return rank
    return gettext("%(color)s %(rank)s") % {"color": color_name(COLOR[card]), "rank": rank}


def card_names(cards: Cards) -> str:
    return gettext(", ").join(map(card_name, cards))


@cached_per_language
def face(card: Card, spoken: bool = True) -> SafeString:
    rank = RANK[card]
    return fragment(
        "rainbow/card.html",
        color=COLOR_NAMES.get(COLOR[card], "wild"),
        symbol=_SYMBOLS.get(rank, ""),
        face=_FACES.get(rank, rank),
        name=card_name(card) if spoken else "",
    )


def faces(cards: str | Cards) -> SafeString:
    return joined(map(face, cards.split() if isinstance(cards, str) else cards))


library.filter(card_name)
library.simple_tag(face, name="card")
library.simple_tag(faces, name="cards")
