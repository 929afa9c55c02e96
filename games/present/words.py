"""The names of things, in the reader's language."""

import re

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy

from games.catalog import GAMES
from games.present import faces

CPU_MARK = " (CPU)"
_TWO_FORMS = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
LEVELS = {"easy": gettext_lazy("Easy"), "normal": gettext_lazy("Normal"), "hard": gettext_lazy("Hard")}
COLORS = {
    "red": gettext_lazy("red"),
    "orange": gettext_lazy("orange"),
    "yellow": gettext_lazy("yellow"),
    "green": gettext_lazy("green"),
    "blue": gettext_lazy("blue"),
    "purple": gettext_lazy("purple"),
}
REACTIONS = {
    "hello": gettext_lazy("Hello!"),
    "nice": gettext_lazy("Nice move!"),
    "oops": gettext_lazy("Oops!"),
    "ha-ha": gettext_lazy("Ha ha!"),
    "no-way": gettext_lazy("No way!"),
    "ouch": gettext_lazy("Ouch!"),
    "mercy": gettext_lazy("Have mercy!"),
    "mwahaha": gettext_lazy("Mwahaha!"),
    "revenge": gettext_lazy("Just you wait!"),
    "thanks": gettext_lazy("Thanks!"),
    "good-game": gettext_lazy("Good game!"),
    "again": gettext_lazy("Another game?"),
}


def player_name(cpus: list[bool], number: int, nickname: str | None) -> str:
    return cpu_name(sum(cpus[:number])) if cpus[number] else person_name(nickname)


def person_name(nickname: str | None) -> str:
    """`nickname` is empty for a visitor without one, and None for a deleted account."""
    return gettext("Anonymous") if nickname is None else nickname or gettext("Guest")


def cpu_name(place: int) -> str:
    """The same in every language. The mark is part of the name, so that no page can leave it out."""
    return faces.ROBOTS[place].title() + CPU_MARK


def recorded_cpu_name(slug: str, cpus: list[bool], number: int) -> str:
    if not GAMES[slug].has_levels:
        return gettext("Computer")
    return "CPU" if sum(cpus) == 1 else f"CPU {sum(cpus[: number + 1])}"


def verbatim(name: str) -> SafeString:
    """A name or a room ID, marked so that a browser's translator leaves it alone."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def sentence(wording: str, **values: object) -> SafeString:
    """Fills in a translated wording as HTML, so that a value may be `verbatim`."""
    wording = conjugated(wording, values.get("name") == gettext("You")) if "[" in wording else wording
    return SafeString(escape(wording) % {key: format_html("{}", value) for key, value in values.items()})


def conjugated(wording: str, is_reader: bool) -> str:
    """A translation may give a verb as `[jugó|jugaste]`: for someone else, then for the reader."""
    return _TWO_FORMS.sub(r"\2" if is_reader else r"\1", wording)


def signed(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:+.{digits}f}".replace("-", "−")
