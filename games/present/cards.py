"""One Rainbow card, face up."""

from django.utils.safestring import SafeString

from games.present import words
from games.present.fragments import fragment, remembered
from games.rules.rainbow.cards import COLOR, RANK, Card

_SYMBOLS = {"S": "skip", "R": "reverse"}
_FACES = {"D": "+2", "W4": "+4", "W": ""}


@remembered
def face(card: Card, spoken: bool = True) -> SafeString:
    rank = RANK[card]
    return fragment(
        "rainbow/card.html",
        color=words.CARD_COLORS.get(COLOR[card], "wild"),
        symbol=_SYMBOLS.get(rank, ""),
        face=_FACES.get(rank, rank),
        name=words.card_name(card) if spoken else "",
    )
