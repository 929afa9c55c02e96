"""Setting up a game of Rainbow."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Room
from games.present import setup, words
from games.present.rainbow.presets import PRESETS, USUAL, Preset
from games.rules.protocol import Malformed
from games.rules.rainbow import MOST_SEATS
from games.rules.rainbow.house import teams
from games.rules.rainbow.options import OPTIONAL_RULES, Options

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4}
DIGITS = forms.TextInput({"inputmode": "numeric", "size": 4, "autocomplete": "off"})


class RainbowForm(setup.SetupForm):
    DEFAULTS: dict[str, Any] = {"seats": 4, "level": "normal", "length": "rounds", "rounds": 3, "target": 300}
    DEFAULTS |= {"speed": "normal"} | {key: key in USUAL for key in OPTIONAL_RULES}
    RULES = OPTIONAL_RULES
    FOLDS = True  # whether all but the presets are behind "More settings"

    TEAMS_NEED = _("Teams need four players here. A room can seat more.")

    template_name = "rainbow/options.html"
    # One of the two numbers is hidden, and a browser cannot ask for a hidden field.
    use_required_attribute = False

    preset = forms.ChoiceField(
        label=_("Rules"), choices={key: preset.name for key, preset in PRESETS.items()}, required=False
    )
    # As they were when the page was drawn, which tells what has been changed since.
    preset_shown = forms.CharField(required=False)
    rules_shown = forms.CharField(required=False)
    seats = setup.choice(_("Players"), {count: str(count) for count in (2, 3, 4)}, int)
    level = setup.choice(_("CPU level"), words.LEVELS)
    speed = setup.choice(_("CPU speed"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")})
    length = setup.choice(_("Length"), {"rounds": _("Rounds"), "target": _("Target score")})
    rounds = forms.IntegerField(label=_("Rounds (1–10)"), min_value=1, max_value=10, widget=DIGITS)
    target = forms.IntegerField(
        label=_("Points to win (50–1000)"), min_value=50, max_value=1000, widget=DIGITS
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {key: setup.switch(rule) for key, rule in self.RULES.items()}
        self.fields["speed"].required = False

    def switches(self) -> list[forms.BoundField]:
        return [self[key] for key in self.RULES]

    def rules_on(self) -> list[str]:
        return [key for key in self.RULES if self[key].value()]

    def presets(self) -> list[tuple[str, Preset, str]]:
        """Each with its settings and the usual ones, as JSON for the script."""
        return [
            (
                key,
                preset,
                json.dumps({name: (value, self._after_preset(name)) for name, value in self._set_by(preset)}),
            )
            for key, preset in PRESETS.items()
            if self.RULES.keys() >= set(preset.rules)
        ]

    def shown_preset(self) -> str:
        for key, preset in PRESETS.items():
            has_settings = all(str(self[name].value()) == str(value) for name, value in self._set_by(preset))
            if has_settings and set(preset.rules) == set(self.rules_on()):
                return key
        return ""

    def _set_by(self, preset: Preset | None) -> list[tuple[str, Any]]:
        return [each for each in preset.settings.items() if each[0] in self.fields] if preset else []

    def _after_preset(self, name: str) -> Any:
        """Leaving a preset starts no clock, since a game night usually has none."""
        return 0 if name == "clock" else self.DEFAULTS[name]

    def pace(self) -> float:
        return PACES[self.cleaned_data["speed"]]

    def clean(self) -> None:
        self.cleaned_data["speed"] = self.cleaned_data.get("speed") or self.DEFAULTS["speed"]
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
        """Without scripts a preset moves no fields, so it decides each rule that was left alone."""
        chosen = self.cleaned_data
        if not (preset := PRESETS.get(chosen.get("preset", ""))):
            return
        shown = chosen.get("rules_shown", "").split()
        changes = {key: key in preset.rules for key in self.RULES if chosen[key] == (key in shown)}
        if preset is not (before := PRESETS.get(chosen.get("preset_shown", ""))):
            changes |= {
                name: self._after_preset(name)
                for name, was in self._set_by(before)
                if chosen.get(name) == was
            }
            changes |= self._set_by(preset)
        chosen |= changes
        self.data = dict(self.data.items()) | changes  # in case the form is shown again

    def options(self) -> dict[str, Any]:
        """A later format's rule is named only when it is on, so that other games are stored as ever."""
        chosen = self.cleaned_data
        named = [key for key, rule in self.RULES.items() if chosen[key] or rule.record_format == 1]
        return {name: chosen[name] for name in (*named, chosen["length"])}


class RainbowCpuForm(RainbowForm):
    FOLDS = False


class RainbowSharedForm(RainbowForm):
    """With one device, only the player whose turn it is can act."""

    RULES = {key: rule for key, rule in OPTIONAL_RULES.items() if not rule.out_of_turn}

    seats = None  # type: ignore[assignment]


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
        speed = next((name for name, pace in PACES.items() if pace == room.plan.pace), "normal")
        shown = {"length": length, "speed": speed}
        return dict.fromkeys(OPTIONAL_RULES, False) | super().choices_in(room) | shown
