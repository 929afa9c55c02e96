"""A shared deal's page. Until the visitor has played, it says only who shared it and what the rules are."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import new_token
from accounts.visitors import signed_in, user_id_of
from games.catalog import GAMES
from games.kinds.beat import deals, present
from games.lobby import codes, kept
from games.models import Attempt, Match, Seat, SharedDeal
from games.present import grades
from games.present.registry import PRESENTERS
from games.web.helpers import Request, new_games_player, shareable_url


@require_POST
def share(request: Request, match_id: str) -> HttpResponse:
    seat = Seat.objects.of(user_id_of(request)).filter(match=match_id).select_related("match").first()
    if seat is None:
        raise Http404
    return redirect(deals.share(seat))


@never_cache
def deal_page(request: Request, token: str) -> HttpResponse:
    deal, user_id = _deal(request, token), user_id_of(request)
    source, own = deal.seat.match, deals.first_seats(deal, [user_id or 0]).get(user_id)
    cpus = [cpu for cpu in source.seats.values_list("cpu", flat=True) if cpu]
    context: dict[str, Any] = {
        "deal": deal,
        "own": own,
        "options": PRESENTERS[source.game].describe_options(source.options),
        "cpus": cpus if GAMES[source.game].has_levels else [],
        "press": new_token(),
    }
    if own and own.match.ended:
        context |= _results(request, deal) | {"attempt": deals.attempts_by(user_id, deal).first()}
    if deal.seat.user_id == user_id:
        context["link"] = shareable_url(request, deal.get_absolute_url())
        context["rooms"] = kept.rooms_of(user_id)
        context["posted_in"] = set(deal.posts.values_list("poster__room", flat=True))
    return render(request, "kinds/beat/page.html", context)


@require_POST
def play(request: Request, token: str) -> HttpResponse:
    deal = _deal(request, token)
    match = deals.begin(deal, new_games_player(request))
    return redirect(deal if match.ended else match)


@require_POST
def show(request: Request, token: str) -> HttpResponse:
    deals.attempts_by(user_id_of(request), deal := _deal(request, token)).update(is_shown=True)
    return redirect(deal)


@require_POST
def manage(request: Request, token: str) -> HttpResponse:
    deal = get_object_or_404(SharedDeal, token=token, seat__user=user_id_of(request) or 0)
    if code := request.POST.get("room"):
        deals.post(deal, code)
        return redirect("kept_room", codes.read_code(code))
    deal.delete()
    messages.success(request, _("The link is withdrawn."))
    return redirect("home")


@never_cache
def result(request: Request, match_id: str) -> HttpResponse:
    """Of an attempt. The end screen asks for it as a part."""
    user_id = user_id_of(request)
    attempt = get_object_or_404(Attempt, match__in=Match.objects.ended().of(user_id).filter(pk=match_id))
    deal = deals.open_to(user_id).filter(pk=attempt.deal_id or 0).first()
    if not request.htmx:
        if deal is None:
            messages.info(request, _("The link is withdrawn."))
        return redirect(deal or "home")
    context = {"grade": grades.shown(match_id, user_id)} | (_results(request, deal) if deal else {})
    return render(request, "kinds/beat/results.html", context)


def _deal(request: Request, token: str) -> SharedDeal:
    return get_object_or_404(deals.open_to(user_id_of(request)), token=token)


def _results(request: Request, deal: SharedDeal) -> dict[str, Any]:
    has_grades = GAMES[deal.seat.match.game].has_grades
    return {"rows": present.results(deal, signed_in(request)), "has_grades": has_grades}


urlpatterns = [
    path("g/<slug:match_id>/beat/", share, name="share_deal"),
    path("g/<slug:match_id>/beat/result/", result, name="attempt_result"),
    path("beat/<slug:token>/", deal_page, name="shared_deal"),
    path("beat/<slug:token>/play/", play, name="play_shared_deal"),
    path("beat/<slug:token>/show/", show, name="show_attempt"),
    path("beat/<slug:token>/do/", manage, name="manage_shared_deal"),
]
