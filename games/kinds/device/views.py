"""Setting up a game on one device."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from accounts.models import User, new_token
from games.bots.game import Game
from games.catalog import GAMES, MAIN_GAME
from games.kind import SYSTEM_DICE
from games.kinds.device.forms import CompanyForm
from games.models import Match
from games.models.matches import id_from, new_id
from games.play import creation
from games.play.creation import Alias
from games.present.move_form import in_words
from games.present.registry import PRESENTERS
from games.rules.protocol import Malformed
from games.store.table import AnyTable
from games.web.helpers import idempotency_key_of, new_games_player

DEVICE = "device"
_LAST_CHOICES = "one device"


@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    offered = {slug: each for slug, each in PRESENTERS.items() if each.shared_form}
    slug = request.GET.get("game", MAIN_GAME.slug)
    if slug not in offered or not (game_form := offered[slug].shared_form):
        raise Http404
    game, posted = GAMES[slug], request.POST if request.method == "POST" else None
    last = request.session.get(_LAST_CHOICES, {})
    company = CompanyForm(game, posted, initial=CompanyForm.DEFAULTS | last)
    form = game_form(posted, initial=game_form.DEFAULTS | last)
    if company.is_valid() and form.is_valid():
        people, cpus = company.aliases(), [form.level_of_cpus()] * company.count_of("cpus")
        try:
            game.rules.initial(form.options(), len(people) + len(cpus))
        except Malformed as error:
            company.add_error(None, in_words(error))
        else:
            match = _start(
                request, game, form.options(), people, cpus, form.pace(), idempotency_key_of(request)
            )
            request.session[_LAST_CHOICES] = last | company.cleaned_data | form.worth_remembering()
            return redirect(match)
    context = {"games": offered, "slug": slug, "company": company, "form": form, "press": new_token()}
    return render(request, "kinds/device/page.html", context, status=200 if posted is None else 400)


def rematch(request: HttpRequest, table: AnyTable) -> HttpResponse:
    people = [Alias(seat.nickname or "", seat.face) for seat in table.seats if not seat.cpu]
    return redirect(_start(request, table.game, table.options, people, table.cpus, table.pace, table.id))


def _start(
    request: HttpRequest,
    game: Game,
    options: Mapping[str, Any],
    people: Sequence[Alias],
    cpus: Sequence[str],
    pace: float,
    key: str,
) -> Match:
    """A button that is pressed twice sends the same key, and leads to one game."""
    user_id = new_games_player(request)
    match_id = id_from(f"device {user_id} {game.slug} {options} {people} {cpus} {key}") if key else new_id()
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user_id)
        if earlier := Match.objects.filter(pk=match_id).first():
            if not earlier.ended:
                return earlier
            match_id = new_id()
        seats: list[Alias | str] = [people[0]._replace(user_id=user_id), *people[1:], *cpus]
        first = SYSTEM_DICE.randrange(len(seats))  # by lot, and then round in the order typed
        return creation.create(game, DEVICE, options, seats[first:] + seats[:first], id=match_id, pace=pace)


urlpatterns = [path("one-device/", set_up, name="one_device")]
