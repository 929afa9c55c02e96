"""Setting up a game on one device."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import new_token
from accounts.visitors import user_id_of
from games.bots.game import Game
from games.catalog import GAMES, MAIN_GAME
from games.kind import SYSTEM_DICE
from games.kinds.device.forms import CompanyForm, names_in
from games.models import Match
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
    played = Match.objects.of(user_id_of(request)).filter(mode=DEVICE).defer("snapshot")
    names = names_in(played.order_by("-created_at").first())
    company = CompanyForm(game, posted, initial=CompanyForm.DEFAULTS | last | names)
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
            counts = {name: company.count_of(name) for name in company.DEFAULTS if name in company.fields}
            request.session[_LAST_CHOICES] = last | counts | form.worth_remembering()
            return redirect(match)
    context = {"games": offered, "slug": slug, "company": company, "form": form, "press": new_token()}
    context["has_played"] = played.exists()
    return render(request, "kinds/device/page.html", context, status=200 if posted is None else 400)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    forget_games_of(user_id_of(request))
    messages.success(request, _("The games and their names are deleted."))
    return redirect("one_device")


def forget_games_of(user_id: int | None) -> None:
    """They hold the names of a household, and nobody else's results rest on them."""
    Match.objects.of(user_id).filter(mode=DEVICE).delete()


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
    user_id = new_games_player(request)
    choices = f"device {user_id} {game.slug} {options} {people} {cpus}"
    with transaction.atomic():
        if isinstance(outcome := creation.outcome_of_press(user_id, choices, key), Match):
            return outcome
        seats: list[Alias | str] = [people[0]._replace(user_id=user_id), *people[1:], *cpus]
        first = SYSTEM_DICE.randrange(len(seats))  # by lot, and then round in the order typed
        return creation.create(game, DEVICE, options, seats[first:] + seats[:first], id=outcome, pace=pace)


urlpatterns = [
    path("one-device/", set_up, name="one_device"),
    path("one-device/forget/", forget, name="forget_device_games"),
]
