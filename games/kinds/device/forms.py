"""Who is playing."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.languages import in_every_language
from games.bots.game import Game
from games.models import Match
from games.play.creation import Alias
from games.present import faces, setup

FACES = ("fox-teal", "panda-pink", "frog-violet", "chick-peach")
MOST_CPUS = 3


def names_in(match: Match | None) -> dict[str, str]:
    """Those that were typed for it, by field."""
    animals = in_every_language(*(faces.figure_of(face).title() for face in FACES))
    named = match.seats.filter(alias_face__in=FACES).exclude(alias__in=animals) if match else ()
    return {f"name{FACES.index(seat.alias_face)}": seat.alias for seat in named}


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return nicknames.clean(value) if value and value.strip() else ""


class CompanyForm(forms.Form):
    DEFAULTS = {"people": 2, "cpus": 0}

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        most = game.seat_counts[-1]
        self.faces = FACES[:most]
        if most > 2:
            for name, label, counts in (
                ("people", _("People"), range(2, len(self.faces) + 1)),
                ("cpus", _("CPUs"), range(MOST_CPUS + 1)),
            ):
                self.fields[name] = setup.choice(label, {count: str(count) for count in counts}, int)
        for number, face in enumerate(self.faces):
            usual = faces.DRAWINGS[faces.figure_of(face)]
            box = forms.TextInput({"placeholder": usual, "autocomplete": "off", "autocapitalize": "words"})
            self.fields[f"name{number}"] = NameField(label=usual, required=False, max_length=100, widget=box)

    def names(self) -> list[tuple[str, forms.BoundField]]:
        return [(face, self[f"name{number}"]) for number, face in enumerate(self.faces)]

    def count_of(self, name: str) -> int:
        return int(self.cleaned_data.get(name, self.DEFAULTS[name]))

    def clean(self) -> None:
        """The rows of those who are not playing are hidden, and so cannot be put right."""
        for _face, field in self.names()[self.count_of("people") :]:
            self.errors.pop(field.name, None)

    def aliases(self) -> list[Alias]:
        playing = self.names()[: self.count_of("people")]
        return [Alias(self.cleaned_data[field.name] or str(field.label), face) for face, field in playing]
