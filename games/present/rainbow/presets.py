"""Sets of rules that are chosen with one press."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules.optional import usual_choices
from games.rules.rainbow.options import OPTIONAL_RULES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Preset(NamedTuple):
    name: "StrOrPromise"
    summary: "StrOrPromise"
    rules: tuple[str, ...]  # in the order of OPTIONAL_RULES
    card: str  # its picture
    settings: Mapping[str, Any] = {}  # the other fields that it sets, where a form has them


USUAL = tuple(usual_choices(OPTIONAL_RULES))
PRESETS = {
    "rainbow": Preset(_("Rainbow"), _("Stack the draws, play sets and call Last."), USUAL, "W"),
    "classic": Preset(
        _("Classic"),
        _("One card a turn. Bluff, challenge and catch."),
        ("last_call", "free_draw", "challenge", "catch"),
        "b1",
    ),
    "party": Preset(
        _("Party"),
        _("Rainbow, with jumping in, swapped hands and catches."),
        (*USUAL, "jump_in", "seven_zero", "catch"),
        "y7",
    ),
    "little": Preset(
        _("Little children"),
        _("One short round. Just match the card."),
        (),
        "g2",
        {"length": "rounds", "rounds": 1, "level": "easy", "speed": "slow", "clock": 0},
    ),
}
