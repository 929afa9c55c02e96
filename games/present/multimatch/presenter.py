"""Multi-Match's face."""

from collections.abc import Iterable
from typing import Any

from django import forms, template
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.present import setup
from games.present.awards import Feats
from games.present.drawing import Drawing
from games.present.fragments import fragment, joined
from games.present.multimatch import board
from games.present.multimatch.awards import AWARDS, feats_in
from games.present.presenter import Presenter
from games.present.scene import Scene

library = template.Library()


@library.simple_tag
def boxes(pairs: str) -> SafeString:
    """From `background/word` pairs."""
    colors = (pair.split("/") for pair in pairs.split())
    return joined(fragment("multi-match/box.html", background=back, word=word) for back, word in colors)


class RaceForm(setup.SetupForm):
    DEFAULTS = {"relaxed": False}

    template_name = "multi-match/options.html"

    relaxed = forms.BooleanField(
        label=_("Relaxed"), help_text=_("Turn each box yourself, with no clock. Not ranked."), required=False
    )
    scriptless = forms.BooleanField(required=False)

    def options(self) -> dict[str, Any]:
        relaxed = self.cleaned_data["relaxed"] or self.cleaned_data["scriptless"]
        return {"duel": False} | ({"relaxed": True} if relaxed else {})


class SharedDuelForm(RaceForm):
    def options(self) -> dict[str, Any]:
        return super().options() | {"duel": True}


class DuelForm(setup.RoomForm):
    DEFAULTS = setup.RoomForm.DEFAULTS | {"pair_only": False}
    field_order = ["pair_only"]

    pair_only = forms.BooleanField(
        label=_("Always a duel"),
        help_text=_("Two play and the others watch. Without this, three or more play a Party, all at once."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["clock"].widget.choices = setup.CLOCKS
        self.fields["clock"].label = _("A duel’s clock")

    def clean_clock(self) -> int:
        """A duel always has a clock."""
        return int(self.cleaned_data["clock"] or self.DEFAULTS["clock"])

    def options(self) -> dict[str, Any]:
        return {"duel": True}


class MultiMatchPresenter(Presenter):
    slug = "multi-match"
    name = _("Multi-Match")

    cpu_form = RaceForm
    shared_form = SharedDuelForm
    room_form = DuelForm
    library = library
    awards = AWARDS
    scripts = ("js/multi-match.js",)
    shortcuts = (
        (["Enter", "N"], _("Start a round, or turn the next box")),
        (["Space", "M"], _("MULTIPLY")),
        (["S"], _("Skip to result")),
        (["N"], _("Rematch")),
    )

    def draw(self, scene: Scene) -> Drawing:
        return board.draw(scene)

    def feats(self, states: Iterable[Any]) -> Feats:
        return feats_in(states)

    def describe_free_seat(self, level: str) -> str:
        return gettext("Free seat, or the computer, which never bets")
