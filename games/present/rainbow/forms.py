"""Setting up a game of Rainbow."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Room
from games.present import setup, words
from games.present.rainbow.presets import PRESETS, USUAL, preset_of
from games.rules.protocol import Malformed
from games.rules.rainbow import MOST_SEATS
from games.rules.rainbow.house import teams
from games.rules.rainbow.options import OPTIONAL_RULES, Options

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4}
DIGITS = forms.TextInput({"inputmode": "numeric", "size": 4, "autocomplete": "off"})


class RainbowForm(setup.SetupForm):
    DEFAULTS: dict[str, Any] = {"seats": 4, "level": "normal", "length": "rounds", "rounds": 3, "target": 300}
    DEFAULTS |= {key: key in USUAL for key in OPTIONAL_RULES}

    TEAMS_NEED = _("Teams need four players here. A room can seat more.")

    template_name = "rainbow/options.html"
    # One of the two numbers is hidden, and a browser cannot ask for a hidden field.
    use_required_attribute = False

    preset = forms.ChoiceField(
        label=_("Rules"), choices={key: preset.name for key, preset in PRESETS.items()}, required=False
    )
    # The rules that were on when the page was drawn, which tells what has been switched since.
    rules_shown = forms.CharField(required=False)
    seats = setup.choice(_("Players"), {count: str(count) for count in (2, 3, 4)}, int)
    level = setup.choice(_("CPU level"), words.LEVELS)
    length = setup.choice(_("Length"), {"rounds": _("Rounds"), "target": _("Target score")})
    rounds = forms.IntegerField(label=_("Rounds (1–10)"), min_value=1, max_value=10, widget=DIGITS)
    target = forms.IntegerField(
        label=_("Points to win (50–1000)"), min_value=50, max_value=1000, widget=DIGITS
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {key: setup.switch(rule) for key, rule in OPTIONAL_RULES.items()}

    def switches(self) -> list[forms.BoundField]:
        return [self[key] for key in OPTIONAL_RULES]

    def rules_on(self) -> list[str]:
        return [key for key in OPTIONAL_RULES if self[key].value()]

    def presets(self) -> dict[str, Any]:
        return PRESETS

    def shown_preset(self) -> str:
        return preset_of(self.rules_on())

    def clean(self) -> None:
        unused = "rounds" if self.cleaned_data.get("length") == "target" else "target"
        if self.errors.pop(unused, None):
            self.cleaned_data[unused] = self.DEFAULTS[unused]
        self._apply_preset()
        if seats := self.cleaned_data.get("seats"):
            try:
                teams.require_seats(Options(teams=self.cleaned_data["teams"]), seats)
            except Malformed:
                self.add_error("seats", self.TEAMS_NEED)
        for name in self.errors:
            self.fields[name].widget.attrs["autofocus"] = True  # scrolls the page to the error

    def _apply_preset(self) -> None:
        """Without scripts a preset moves no switches, so it decides each one that was left alone."""
        if preset := PRESETS.get(self.cleaned_data.get("preset", "")):
            shown = self.cleaned_data.get("rules_shown", "").split()
            untouched = [key for key in OPTIONAL_RULES if self.cleaned_data[key] == (key in shown)]
            rules = {key: key in preset.rules for key in untouched}
            self.cleaned_data |= rules
            self.data = dict(self.data.items()) | rules  # in case the form is shown again

    def options(self) -> dict[str, Any]:
        """A later format's rule is named only when it is on, so that other games are stored as ever."""
        chosen = self.cleaned_data
        named = [key for key, rule in OPTIONAL_RULES.items() if chosen[key] or rule.record_format == 1]
        return {name: chosen[name] for name in (*named, chosen["length"])}


class RainbowCpuForm(RainbowForm, setup.CpuForm):
    DEFAULTS = RainbowForm.DEFAULTS | {"speed": "normal"}

    speed = setup.choice(_("CPU speed"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")})

    def pace(self) -> float:
        return PACES[self.cleaned_data["speed"]]


class RainbowRoomForm(RainbowForm, setup.RoomForm):
    DEFAULTS = RainbowForm.DEFAULTS | setup.RoomForm.DEFAULTS
    TEAMS_NEED = _("Teams need four, six, eight or ten players.")

    seats = setup.choice(
        _("Players"),
        {setup.SEATS_FOLLOW: _("Everyone")} | {count: str(count) for count in range(2, MOST_SEATS + 1)},
        int,
    )

    @classmethod
    def choices_in(cls, room: Room) -> dict[str, Any]:
        length = "target" if "target" in room.plan.options else "rounds"
        return dict.fromkeys(OPTIONAL_RULES, False) | super().choices_in(room) | {"length": length}
