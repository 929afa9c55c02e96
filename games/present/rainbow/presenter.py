"""Rainbow's face."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots.rainbow.coach import Limits, Remark
from games.bots.rainbow.puzzles import Position
from games.bots.rainbow.review import Moment
from games.present.drawing import Drawing
from games.present.move_fields import MoveFields
from games.present.presenter import Presenter
from games.present.rainbow import cards, coaching, forms, narration, table
from games.present.rainbow.awards import AWARDS, feats_in
from games.present.scene import Scene
from games.rules.protocol import Event
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.rainbow.view import View


class RainbowPresenter(Presenter):
    slug = "rainbow"
    name = _("Rainbow")
    cpu_form = forms.RainbowCpuForm
    shared_form = forms.RainbowSharedForm
    room_form = forms.RainbowRoomForm
    has_hidden_hands = True
    rules_in_force = "rainbow/rules_in_force.html"
    library = cards.library
    scripts = ("js/rainbow/table.js",)
    awards = AWARDS
    feats = staticmethod(feats_in)
    shortcuts = (
        (["←", "→"], _("Move through your hand")),
        (["Space"], _("Choose a card, or put it back")),
        (["Enter", "P"], _("Play the chosen cards")),
        (["R", "Y", "G", "B"], _("Name a colour")),
        (["Esc"], _("Cancel")),
        (["L"], _("Last")),
        (["D"], _("Draw")),
        (["K"], _("Keep")),
        (["J"], _("Jump in")),
        (["C"], _("Catch a forgotten Last")),
        (["X"], _("Challenge a Wild Draw Four")),
        (["H"], _("Hint")),
        (["N"], _("Next round, or rematch")),
    )

    @property
    def stylesheets(self) -> list[str]:
        parts = ("seats", "centre", "hand", "controls", "drama", "round")
        return [*(f"css/rainbow/{part}.css" for part in parts), *super().stylesheets]

    def draw(self, scene: Scene) -> Drawing:
        return table.draw(scene)

    def read_move(self, fields: MoveFields, view: Callable[[], View]) -> Event:
        color, jump = fields.text("color"), fields.texts("jump")
        if (kind := fields.text("do") or ("play" if color or jump else "")) != "play":
            return {"type": kind}
        chosen, lead, top = jump or fields.texts("cards"), fields.text("lead"), fields.text("top")
        if len(chosen) > 1 and not lead:
            leads = view().leads
            lead = min((card for card in chosen if card in leads), key=lambda card: card == top, default="")
        last = bool(fields.given.get("last"))
        move = {"type": "play", "cards": _in_order(chosen, lead, top), "color": color, "last": last}
        return move if (target := fields.value("target")) is None else move | {"target": target}

    def news_for(self, scene: Scene, seat: int) -> Sequence[str]:
        return narration.since_turn_of(scene, seat)

    def describe_options(self, options: Mapping[str, Any]) -> list[str]:
        if target := options.get("target"):
            length = gettext("First to %(target)s") % {"target": target}
        else:
            rounds = options.get("rounds", 3)
            length = ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
        return [length, *(gettext(rule.name) for key, rule in OPTIONAL_RULES.items() if options.get(key))]

    def describe_remark(self, remark: Remark | Limits) -> str:
        return coaching.remark_in_words(remark)

    def draw_moment(self, moment: Moment, names: Sequence[str], address: str, tried: int | None) -> str:
        return coaching.draw_moment(moment, names, address, tried)

    def draw_position(self, position: Position, names: Sequence[str], tried: int | None) -> str:
        return coaching.draw_position(position, names, tried)


def _in_order(chosen: Sequence[str], lead: str, top: str) -> list[str]:
    """The lead first and the top card last, where they are among the cards."""
    rest = list(chosen)
    first, last = ([rest.pop(rest.index(card))] if card in rest else [] for card in (lead, top))
    if first and not last and lead == top and rest:
        return [*rest, top]  # the rules will say why this order cannot go down
    return first + rest + last
