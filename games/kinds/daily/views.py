"""The daily deal: beginning it, its result and calendar, and the game that set par."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from accounts import google
from accounts.refusals import Refused
from accounts.visitors import signed_in, user_id_of
from games.kind import KINDS
from games.kinds.daily import deals, present, scores
from games.models import Deal, Match
from games.models.daily import is_secret
from games.present import replays
from games.replay import library
from games.rules import record as records
from games.web.helpers import Request, new_games_player, shareable_url
from games.web.replays import watch


@require_POST
def play(request: Request, day: date | None = None) -> HttpResponse:
    day = day or timezone.localdate()
    # A guest's streak is kept by their session, which would otherwise run out a year after their first game.
    request.session.modified = True
    if not (game := deals.game_to_go_on_with(day, user_id_of(request))):
        deals.require_dealt(day)  # before a visitor is made a guest
        game = deals.begin(day, new_games_player(request))
    return redirect("daily_result", game.pk) if game.ended else redirect(game)


@never_cache
def day_page(request: Request, day: date | None = None) -> HttpResponse:
    day, first_day = day or timezone.localdate(), deals.first_day()
    games = scores.games_on(day, user_id_of(request))
    if not games and not first_day <= day <= timezone.localdate():
        raise Http404
    context = _context(request, day, games, games[0] if games else None)
    return _page(request, context, first_day)


@never_cache
def result(request: Request, match_id: str) -> HttpResponse:
    """Of one game, which may be practice. The end screen asks for it as a part."""
    user_id = user_id_of(request)
    match = get_object_or_404(Match.objects.of(user_id).defer("snapshot"), pk=match_id)
    if match.day is None:
        raise Http404
    context = _context(request, match.day, scores.games_on(match.day, user_id), match)
    if request.htmx:
        return render(request, "kinds/daily/outcome.html", context)
    return _page(request, context, deals.first_day())


@never_cache
def par_replay(request: Request, day: date) -> HttpResponse:
    if not deals.may_watch_par(day, scores.games_on(day, user_id_of(request))):
        raise Refused(_("Finish that day’s deal first. Then you can watch how Hard played it."))
    deal = get_object_or_404(Deal, day=day)
    seal = deal.public_seal
    replay = library.kept_replay(seal, lambda: replace(records.parse(deal.par_record), seal=seal))
    return watch(
        request, replay, replays.uploaded_lineup(replay), 0, {"par_of": day, "kind": KINDS[scores.DAILY]}
    )


def _context(request: Request, day: date, games: list[Match], shown: Match | None) -> dict[str, Any]:
    own = scores.scores_of(user_id_of(request))
    context: dict[str, Any] = {"day": day, "today": timezone.localdate(), "scores": own}
    context["unfinished"] = next((game for game in games if not game.ended), None)
    context |= {"is_secret": is_secret(day), "may_watch_par": deals.may_watch_par(day, games)}
    if shown and shown.ended:
        address = google.for_chats(shareable_url(request, reverse("daily")))
        context["outcome"] = present.outcome_of(shown, own, signed_in(request), address)
    return context


def _page(request: Request, context: dict[str, Any], first_day: date) -> HttpResponse:
    month = present.month_of(context["day"], context["scores"], first_day)
    return render(request, "kinds/daily/page.html", context | {"month": month})
