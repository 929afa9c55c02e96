"""The forms that set up a game. A game's own extend them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Room
from games.rules.optional import OptionalRule

CLOCKS = {15: _("15 s"), 30: _("30 s"), 60: _("60 s")}
SEATS_FOLLOW = 0  # as a room's number of seats: one for everyone who comes


def choice(label: Any, choices: Mapping[Any, Any], coerce: Any = str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=coerce, widget=forms.RadioSelect)


def switch(rule: OptionalRule) -> forms.BooleanField:
    return forms.BooleanField(label=_(rule.name), help_text=_(rule.summary), required=False)


class SetupForm(forms.Form):
    DEFAULTS: dict[str, Any] = {}

    template_name = "parts/fields.html"

    def options(self) -> dict[str, Any]:
        """As the game's rules read them."""
        return {}

    def seat_count(self) -> int:
        return int(self.cleaned_data.get("seats", 2))

    def level_of_cpus(self) -> str:
        return str(self.cleaned_data.get("level", "normal"))

    def pace(self) -> float:
        return 1.0

    def worth_remembering(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.DEFAULTS if name in self.fields}


class RoomForm(SetupForm):
    DEFAULTS = {"clock": 30}

    clock = choice(_("Turn clock"), CLOCKS | {0: _("None")}, int)

    @classmethod
    def choices_in(cls, room: Room) -> dict[str, Any]:
        """What the fields would say of a room that is set to this game."""
        seats = SEATS_FOLLOW if room.plan.seats_follow else room.plan.seats
        return {"seats": seats, "level": room.plan.level, "clock": room.plan.clock} | dict(room.plan.options)

    def room_settings(self) -> dict[str, Any]:
        clock = self.cleaned_data["clock"]
        return {
            "options": self.options(),
            "seats": self.seat_count(),
            "seats_follow": self.seat_count() == SEATS_FOLLOW,
            "level": self.level_of_cpus(),
            "clock": clock,
            "pace": self.pace(),
        }
