"""Sets of rules that are chosen with one press."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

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
}


def preset_of(rules: Iterable[str]) -> str:
    on = set(rules)
    return next((key for key, preset in PRESETS.items() if set(preset.rules) == on), "")
