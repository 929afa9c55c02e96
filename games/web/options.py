"""The forms that set up a game."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalog import MULTI_MATCH, RAINBOW
from games.models import Room
from games.present import words
from games.rules.rainbow.state import ALL_RULES

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4}
CLOCKS = {15: _("15 s"), 30: _("30 s"), 60: _("60 s")}
DUEL_CLOCK = 30
DIGITS = forms.TextInput({"inputmode": "numeric", "size": 4, "autocomplete": "off"})


def _choice(label: Any, choices: Mapping[Any, Any], coerce: Any = str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=coerce, widget=forms.RadioSelect)


class RainbowForm(forms.Form):
    seats = _choice(_("Players"), {count: str(count) for count in RAINBOW.seat_counts}, int)
    level = _choice(_("CPU level"), words.LEVELS)
    stacking = forms.BooleanField(
        label=_("Draw Stacking"), help_text=_("Answer a draw card with another."), required=False
    )
    multi_play = forms.BooleanField(
        label=_("Multi-Play"), help_text=_("Play cards of one rank together."), required=False
    )
    last_call = forms.BooleanField(
        label=_("Last Call"), help_text=_("Call Last at one card, or take two."), required=False
    )
    length = _choice(_("Length"), {"rounds": _("Rounds"), "target": _("Target score")})
    rounds = forms.IntegerField(label=_("Rounds (1–10)"), min_value=1, max_value=10, widget=DIGITS)
    target = forms.IntegerField(
        label=_("Points to win (50–1000)"), min_value=50, max_value=1000, widget=DIGITS
    )

    DEFAULTS: dict[str, Any] = {"seats": 4, "level": "normal", "length": "rounds", "rounds": 3, "target": 300}
    DEFAULTS |= ALL_RULES

    # One of the two numbers is hidden, and a browser cannot ask for a hidden field.
    use_required_attribute = False

    def clean(self) -> None:
        unused = "rounds" if self.cleaned_data.get("length") == "target" else "target"
        if self.errors.pop(unused, None):
            self.cleaned_data[unused] = self.DEFAULTS[unused]
        for name in self.errors:
            self.fields[name].widget.attrs["autofocus"] = True  # scrolls the page to the error

    def options(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {name: chosen[name] for name in (*ALL_RULES, chosen["length"])}


class RainbowCpuForm(RainbowForm):
    speed = _choice(_("CPU speed"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")})

    DEFAULTS = RainbowForm.DEFAULTS | {"speed": "normal"}

    def setup(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        cpus = [chosen["level"]] * (chosen["seats"] - 1)
        return {"options": self.options(), "cpus": cpus, "pace": PACES[chosen["speed"]]}


class MultiMatchCpuForm(forms.Form):
    relaxed = forms.BooleanField(
        label=_("Relaxed"), help_text=_("Turn each box yourself, with no clock. Not ranked."), required=False
    )
    scriptless = forms.BooleanField(required=False)

    DEFAULTS: dict[str, Any] = {"relaxed": False}

    def setup(self) -> dict[str, Any]:
        relaxed = self.cleaned_data["relaxed"] or self.cleaned_data["scriptless"]
        return {"options": {"duel": False} | ({"relaxed": True} if relaxed else {}), "cpus": ["normal"]}


CPU_FORMS: dict[str, type[RainbowCpuForm | MultiMatchCpuForm]] = {
    RAINBOW.slug: RainbowCpuForm,
    MULTI_MATCH.slug: MultiMatchCpuForm,
}


class RoomForm(RainbowForm):
    game = _choice(_("Game"), {RAINBOW.slug: _("Rainbow"), MULTI_MATCH.slug: _("Multi-Match duel")})
    clock = _choice(_("Turn clock"), CLOCKS | {0: _("None")}, int)
    duel_clock = forms.TypedChoiceField(
        label=_("Turn clock"), choices=CLOCKS, coerce=int, widget=forms.RadioSelect, required=False
    )

    @classmethod
    def of(cls, room: Room) -> "RoomForm":
        chosen: dict[str, Any] = {"game": room.game, "level": room.level}
        if room.game == RAINBOW.slug:
            length = "target" if "target" in room.options else "rounds"
            chosen |= room.options | {"seats": room.seats, "length": length, "clock": room.clock}
        else:
            chosen["duel_clock"] = room.clock
        return cls(initial=cls.DEFAULTS | {"clock": 30, "duel_clock": DUEL_CLOCK} | room.choices | chosen)

    def settings(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("game", "seats", "level", "clock")}
        chosen["choices"] = self.cleaned_data
        if chosen["game"] == RAINBOW.slug:
            return chosen | {"options": self.options()}
        clock = self.cleaned_data["duel_clock"] or chosen["clock"] or DUEL_CLOCK
        return chosen | {"options": {"duel": True}, "seats": 2, "clock": clock}
