"""A room's settings form: which game, then that game's own fields."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refused
from games.catalog import chosen_as
from games.lobby import rooms
from games.models import Room
from games.present import setup
from games.present.registry import PRESENTERS, offered


class GameForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = {slug: presenter.name for slug, presenter in offered().items()}
        self.fields["game"] = setup.choice(_("Game"), names)


def forms_of(room: Room) -> dict[str, Any]:
    slug = chosen_as(room.plan.game)
    own = PRESENTERS[slug].room_form(initial=_choices(room, slug))
    return {"game_form": GameForm(initial={"game": slug}), "form": own, "fields_of": slug}


def save(room: Room, host: User | None, posted: QueryDict) -> None:
    """`fields_of` names the game whose fields the page was showing. Another takes up where it was left."""
    slug, choices = _valid(GameForm(posted)).cleaned_data["game"], dict(room.plan.choices)
    choices[chosen_as(room.plan.game)] = _choices(room, chosen_as(room.plan.game))
    shows_its_fields = posted.get("fields_of", slug) == slug
    form = PRESENTERS[slug].room_form(posted if shows_its_fields else _choices(room, slug))
    _valid(form)
    choices[slug] = form.worth_remembering()
    rooms.configure(room, host, game=slug, choices=choices, **form.room_settings())


def _choices(room: Room, slug: str) -> dict[str, Any]:
    form = PRESENTERS[slug].room_form
    in_force = form.choices_in(room) if slug == room.plan.game else {}
    return form.DEFAULTS | dict(room.plan.choices.get(slug, {})) | in_force


def _valid(form: forms.Form) -> forms.Form:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
    return form
