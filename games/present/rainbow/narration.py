"""Rainbow's moves in words."""

from collections.abc import Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext

from games.present import faces, words
from games.present.fragments import cached_per_language, fragment, joined
from games.present.rainbow import cards
from games.present.rainbow.cards import card_names, color_name
from games.present.scene import Scene
from games.rules.protocol import Event
from games.rules.rainbow.cards import WILD
from games.rules.rainbow.state import Note
from games.rules.rainbow.view import View

LOG_LINES = 4
NEWS_LINES = 30
_OWN_MOVES = ("play", "draw", "keep", "pass")
_WORDINGS = {
    "deal": gettext_noop("The round opened on %(cards)s."),
    "draw": gettext_noop("%(name)s drew a card."),
    "keep": gettext_noop("%(name)s kept the card."),
    "pass": gettext_noop("%(name)s passed, with nothing left to draw."),
    "penalty": gettext_noop("%(name)s forgot Last and took %(count)s."),
    "swap": gettext_noop("%(name)s swapped hands with %(target)s."),
    "pass_on": gettext_noop("Every hand moved one seat on."),
    "catch": gettext_noop("%(name)s caught %(target)s forgetting Last!"),
    "call": gettext_noop("%(name)s called Last just in time."),
    "bluff": gettext_noop("A bluff! %(name)s challenged %(target)s and won."),
    "no_bluff": gettext_noop("No bluff! %(name)s challenged %(target)s and lost."),
}


def log(scene: Scene) -> SafeString:
    view: View = scene.view
    first = max(len(view.history) - LOG_LINES, 0)
    names: list[str | None] = [seat.name for seat in scene.seats]
    if scene.viewer is not None and scene.is_me(scene.viewer):
        names[scene.viewer] = None
    return joined(
        [
            _line(
                view.round, index, note, names[note.seat], "" if note.target is None else names[note.target]
            )
            for index, note in enumerate(view.history[first:], first)
        ]
    )


def since_turn_of(scene: Scene, seat: int) -> list[SafeString]:
    """With faces and cards, for those who do not read. Cards that the seat was made to take are news."""
    history = scene.view.history
    own = [place for place, note in enumerate(history) if note.seat == seat and note.kind in _OWN_MOVES]
    notes = history[own[-1] + 1 if own else 0 :][-NEWS_LINES:]
    lines = in_words(notes, [each.name for each in scene.seats], None)
    return [
        fragment(
            "rainbow/news.html",
            {
                "face": "" if note.kind == "deal" else faces.drawing(scene.seats[note.seat].face),
                "text": line,
                "cards": cards.faces(note.cards),
            },
        )
        for note, line in zip(notes, lines, strict=True)
    ]


def in_words(notes: Sequence[Note], names: Sequence[str], reader: int | None) -> list[SafeString]:
    called = [None if seat == reader else name for seat, name in enumerate(names)]
    return [
        _told(note, called[note.seat], "" if note.target is None else called[note.target]) for note in notes
    ]


def _told(note: Note, name: str | None, target: str | None) -> SafeString:
    """A name of None is the reader."""
    return SafeString(
        _wording(note, name is None).format(name=_named(name, True), target=_named(target, False))
    )


@cached_per_language
def _line(round_number: int, index: int, note: Note, name: str | None, target: str | None) -> SafeString:
    slots = {"round": round_number, "index": index, "text": _told(note, name, target)}
    return fragment("rainbow/note.html", slots, kind="jump" if note.jumped else note.kind)


@cached_per_language
def _named(name: str | None, is_subject: bool) -> str:
    if name is None:
        return _("You") if is_subject else pgettext("object of a sentence", "you")
    return words.verbatim(name)


@cached_per_language
def _wording(note: Note, is_reader: bool) -> str:
    """As HTML, with the names left to fill in."""
    values = {"name": "{name}", "target": "{target}", "count": note.count, "cards": card_names(note.cards)}
    if note.kind == "play":
        if note.jumped:
            told = _("%(name)s jumped in with %(cards)s!")
        elif note.cards[0].startswith(WILD):
            values["color"] = color_name(note.color)
            told = _("%(name)s played %(cards)s and named %(color)s.")
        else:
            told = _("%(name)s played %(cards)s.")
        told = f"{told} {_('Last!')}" if note.last else told
    elif note.kind in ("stack", "caught", "challenge"):
        told = ngettext("%(name)s took %(count)s card.", "%(name)s took %(count)s cards.", note.count)
    elif note.kind == "draw" and note.count > 1:
        told = _("%(name)s had to draw %(count)s cards.")
    else:
        told = _(_WORDINGS[note.kind])
    return escape(words.conjugated(told, is_reader) % values)


def move_in_words(move: Event, pending: int, names: Sequence[str] = ()) -> str:
    """A turn move."""
    if move["type"] == "keep":
        return _("keep the card")
    if move["type"] == "draw":
        return _("take the stack") if pending else _("draw a card")
    if move["type"] == "challenge":
        return _("challenge the Wild Draw Four")
    values = {"cards": card_names(move["cards"])}
    if move.get("color"):
        told = _("play %(cards)s and name %(color)s") % (values | {"color": color_name(move["color"])})
    elif names and move.get("target") is not None:
        told = _("play %(cards)s and swap hands with %(name)s") % (values | {"name": names[move["target"]]})
    else:
        told = _("play %(cards)s") % values
    return _("%(move)s, calling Last") % {"move": told} if move.get("last") else told
