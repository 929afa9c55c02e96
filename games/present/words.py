"""The names of things, in the reader's language."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy, ngettext

from games.rules.rainbow.cards import COLOR, RANK, WILDS, Card, Cards

GAMES = {"rainbow": gettext_lazy("Rainbow"), "multi-match": gettext_lazy("Multi-Match")}
LEVELS = {"easy": gettext_lazy("Easy"), "normal": gettext_lazy("Normal"), "hard": gettext_lazy("Hard")}
COLORS = {
    "red": gettext_lazy("red"),
    "orange": gettext_lazy("orange"),
    "yellow": gettext_lazy("yellow"),
    "green": gettext_lazy("green"),
    "blue": gettext_lazy("blue"),
    "purple": gettext_lazy("purple"),
}
CARD_COLORS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
RANKS = {
    "S": gettext_lazy("Skip"),
    "R": gettext_lazy("Reverse"),
    "D": gettext_lazy("Draw Two"),
    "W": gettext_lazy("Wild"),
    "W4": gettext_lazy("Wild Draw Four"),
}
COMBINATIONS = {
    "perfect_round": gettext_lazy("Perfect Round"),
    "four_matches": gettext_lazy("Four Matches"),
    "strict_straight": gettext_lazy("Strict Straight"),
    "loose_straight": gettext_lazy("Loose Straight"),
    "more_matches": gettext_lazy("no combination"),
}
REACTIONS = {
    "hello": gettext_lazy("Hello!"),
    "nice": gettext_lazy("Nice move!"),
    "oops": gettext_lazy("Oops!"),
    "thanks": gettext_lazy("Thanks!"),
    "good-game": gettext_lazy("Good game!"),
    "again": gettext_lazy("Another game?"),
}


def color_name(letter: str) -> str:
    return str(COLORS[CARD_COLORS[letter]])


def card_name(card: Card) -> str:
    rank = str(RANKS.get(RANK[card], RANK[card]))
    if card in WILDS:
        return rank
    return gettext("%(color)s %(rank)s") % {"color": color_name(COLOR[card]), "rank": rank}


def card_names(cards: Cards) -> str:
    return gettext(", ").join(map(card_name, cards))


def color_count(color: str, count: int) -> str:
    return {
        "red": ngettext("%(count)s red", "%(count)s reds", count),
        "orange": ngettext("%(count)s orange", "%(count)s oranges", count),
        "yellow": ngettext("%(count)s yellow", "%(count)s yellows", count),
        "green": ngettext("%(count)s green", "%(count)s greens", count),
        "blue": ngettext("%(count)s blue", "%(count)s blues", count),
        "purple": ngettext("%(count)s purple", "%(count)s purples", count),
    }[color] % {"count": count}


def player_name(slug: str, cpus: list[bool], number: int, nickname: str | None) -> str:
    """`nickname` is empty for a guest, and None for a deleted account."""
    if not cpus[number]:
        return gettext("Anonymous") if nickname is None else nickname or gettext("Guest")
    if slug != "rainbow":
        return gettext("Computer")
    return "CPU" if sum(cpus) == 1 else f"CPU {sum(cpus[: number + 1])}"


def verbatim(name: str) -> SafeString:
    """A name or a room ID, marked so that a browser's translator leaves it alone."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def sentence(wording: str, **values: object) -> SafeString:
    """Fills in a translated wording as HTML, so that a value may be `verbatim`."""
    return SafeString(escape(wording) % {key: format_html("{}", value) for key, value in values.items()})


def signed(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:+.{digits}f}".replace("-", "−")
