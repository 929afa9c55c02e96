"""Rainbow's moves in words."""

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.present import words
from games.present.fragments import cached_per_language, fragment, joined
from games.present.rainbow.cards import card_names, color_name
from games.present.scene import Scene
from games.rules.protocol import Event
from games.rules.rainbow.cards import CARDS_OWED, COLOR_NAMES, RANK, REVERSE, SKIP, WILD
from games.rules.rainbow.state import Note
from games.rules.rainbow.view import View

LOG_LINES = 4
_NAME = "{name}"
_WORDINGS = {
    "deal": gettext_noop("The round opened on %(cards)s."),
    "draw": gettext_noop("%(name)s drew a card."),
    "keep": gettext_noop("%(name)s kept the card."),
    "pass": gettext_noop("%(name)s passed, with nothing left to draw."),
    "penalty": gettext_noop("%(name)s forgot Last and took %(count)s."),
}


def log(scene: Scene) -> SafeString:
    view: View = scene.view
    first = max(len(view.history) - LOG_LINES, 0)
    return joined(
        _line(view.round, index, note, None if scene.is_me(note.seat) else scene.seats[note.seat].name)
        for index, note in enumerate(view.history[first:], first)
    )


@cached_per_language
def _line(round_number: int, index: int, note: Note, name: str | None) -> SafeString:
    text = SafeString(
        escape(_wording(note)).replace(_NAME, _("You") if name is None else words.verbatim(name))
    )
    return fragment(
        "rainbow/note.html", {"round": round_number, "index": index, "text": text}, kind=note.kind
    )


@cached_per_language
def _wording(note: Note) -> str:
    values = {"name": _NAME, "count": note.count, "cards": card_names(note.cards)}
    if note.kind == "play":
        if note.cards[0].startswith(WILD):
            values["color"] = color_name(note.color)
            told = _("%(name)s played %(cards)s and named %(color)s.") % values
        else:
            told = _("%(name)s played %(cards)s.") % values
        return f"{told} {_('Last!')}" if note.last else told
    if note.kind == "stack":
        return (
            ngettext("%(name)s took %(count)s card.", "%(name)s took %(count)s cards.", note.count) % values
        )
    return _(_WORDINGS[note.kind]) % values


def move_in_words(move: Event, pending: int) -> str:
    if move["type"] == "keep":
        return _("keep the card")
    if move["type"] == "draw":
        return _("take the stack") if pending else _("draw a card")
    values = {"cards": card_names(move["cards"])}
    if move.get("color"):
        told = _("play %(cards)s and name %(color)s") % (values | {"color": color_name(move["color"])})
    else:
        told = _("play %(cards)s") % values
    return _("%(move)s, calling Last") % {"move": told} if move.get("last") else told


def beat(view: View) -> str:
    """The word that flashes over the table for the latest move, if it deserves one."""
    note = view.history[-1]
    kind, count = "", 0
    if any(recent.kind == "penalty" for recent in view.history[-2 if note.kind == "stack" else -1 :]):
        kind = "penalty"
    elif note.kind == "stack":
        kind, count = "cards", note.count
    elif note.kind != "play":
        return ""
    elif note.last:
        kind = "last"
    elif (rank := RANK[note.cards[0]]) in (SKIP, REVERSE):
        kind = rank
    elif rank in CARDS_OWED:
        kind, count = "cards", view.pending
    elif rank != WILD and note.color == view.history[-2].color:
        return ""
    color = "" if kind else COLOR_NAMES[note.color]
    return fragment("rainbow/beat.html", {"turn": len(view.history)}, kind=kind, count=count, color=color)
