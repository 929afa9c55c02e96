"""Setting up a game of Rainbow."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Room
from games.present import setup, words
from games.rules.optional import usual_choices
from games.rules.rainbow.options import OPTIONAL_RULES

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4}
DIGITS = forms.TextInput({"inputmode": "numeric", "size": 4, "autocomplete": "off"})


class RainbowForm(setup.SetupForm):
    DEFAULTS: dict[str, Any] = {"seats": 4, "level": "normal", "length": "rounds", "rounds": 3, "target": 300}
    DEFAULTS |= dict.fromkeys(OPTIONAL_RULES, False) | usual_choices(OPTIONAL_RULES)

    template_name = "rainbow/options.html"
    # One of the two numbers is hidden, and a browser cannot ask for a hidden field.
    use_required_attribute = False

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

    def clean(self) -> None:
        unused = "rounds" if self.cleaned_data.get("length") == "target" else "target"
        if self.errors.pop(unused, None):
            self.cleaned_data[unused] = self.DEFAULTS[unused]
        for name in self.errors:
            self.fields[name].widget.attrs["autofocus"] = True  # scrolls the page to the error

    def options(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {name: chosen[name] for name in (*OPTIONAL_RULES, chosen["length"])}


class RainbowCpuForm(RainbowForm, setup.CpuForm):
    DEFAULTS = RainbowForm.DEFAULTS | {"speed": "normal"}

    speed = setup.choice(_("CPU speed"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")})

    def pace(self) -> float:
        return PACES[self.cleaned_data["speed"]]


class RainbowRoomForm(RainbowForm, setup.RoomForm):
    DEFAULTS = RainbowForm.DEFAULTS | setup.RoomForm.DEFAULTS

    @classmethod
    def choices_in(cls, room: Room) -> dict[str, Any]:
        length = "target" if "target" in room.options else "rounds"
        return dict.fromkeys(OPTIONAL_RULES, False) | super().choices_in(room) | {"length": length}
