from collections.abc import Mapping, Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.visitors import signed_in
from games.bots.game import Game
from games.catalog import GAMES
from games.kinds.cpu.games import WouldForfeit, against_cpus
from games.present.registry import PRESENTERS
from games.store.table import AnyTable
from games.web import home
from games.web.helpers import idempotency_key_of, new_games_player


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES or GAMES[slug].is_for_a_crowd:
        raise Http404
    chosen = request.POST if "chosen" in request.POST else home.last_choices(request, slug)
    form = PRESENTERS[slug].cpu_form(chosen)
    if not form.is_valid():
        return home.with_refused_form(request, slug, form)
    new_games_player(request)
    home.remember_choices(request, slug, form.worth_remembering())
    cpus = [form.level_of_cpus()] * (form.seat_count() - 1)
    return _start(request, GAMES[slug], form.options(), cpus, form.pace(), idempotency_key_of(request))


def rematch(request: HttpRequest, table: AnyTable) -> HttpResponse:
    new_games_player(request)
    return _start(request, table.game, table.options, table.cpus, table.pace, table.id)


def _start(
    request: HttpRequest, game: Game, options: Mapping[str, Any], cpus: Sequence[str], pace: float, key: str
) -> HttpResponse:
    given_up = request.POST.getlist("give_up")
    try:
        return redirect(against_cpus(signed_in(request).pk, game, options, cpus, pace, key, given_up))
    except WouldForfeit as forfeit:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        return render(request, "kinds/cpu/forfeit.html", {"match": forfeit.match, "sent": sent})
