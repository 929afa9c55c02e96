"""History, profiles, leaderboards and the download of one's own data."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import friends, throttle
from accounts.guests import account_of, name_required, successor_of
from accounts.models import User
from accounts.visitors import browser_of, signed_in, user_id_of
from games.catalog import GAMES
from games.kind import KINDS, slugs
from games.models import Board, Seat
from games.models.matches import UNFINISHED
from games.present import charts, export, grades, rulings
from games.present.names import final_seat_views
from games.present.registry import PRESENTERS
from games.present.seat_views import SeatView
from games.stats import boards
from games.stats.outcome import facts_of
from games.stats.profile import profile_of, rivalries

PAGE_SIZE = 20


@never_cache
def history(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.of(user_id_of(request)).filter(
        match__mode__in=slugs(lambda kind: kind.is_in_history)
    )
    game, mode, result = (request.GET.get(name, "") for name in ("game", "mode", "result"))
    if game in GAMES:
        seats = seats.filter(match__game=game)
    if mode in KINDS:
        seats = seats.filter(match__mode=mode)
    if result in ("won", "lost"):
        seats = seats.filter(result__won=result == "won")
    elif result == "unfinished":
        seats = seats.filter(match__status__in=UNFINISHED)
    seats = seats.select_related("match", "result").defer("match__snapshot").order_by("-pk")
    everyone = Prefetch("match__seats", Seat.objects.select_related("user"))
    page = Paginator(seats.prefetch_related(everyone), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [_history_row(seat) for seat in page],
        "games": {slug: presenter.name for slug, presenter in PRESENTERS.items()},
        "modes": [(slug, kind.name) for slug, kind in KINDS.items() if kind.is_in_history],
        "filtered": bool(game or mode or result),
    }
    return render(request, "players/history.html", context)


def _history_row(seat: Seat) -> tuple[Seat, list[SeatView], str, list[str]]:
    match = seat.match
    others = [other for other in final_seat_views(match) if other.number != seat.number or seat.alias]
    mark = facts_of(match, match.seats.all()).mark(seat.number) if match.ended else ""
    return seat, others, mark, rulings.notes_for(match, seat)


@name_required
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    viewer, player = signed_in(request), successor_of(get_object_or_404(User, pk=user_id, deleted=False))
    if not player.nickname:
        raise Http404
    if viewer.is_guest and viewer == player:
        return redirect("guest_settings")
    if viewer.is_guest or player.is_guest:
        # A guest has no profile, and anyone can become one, so they are shown nobody else's.
        card = {"player": player, "blocked": friends.has_blocked(viewer, player)}
        return render(request, "friends/card.html", card)
    stats = profile_of(player)
    modes = [(slug, kind.name) for slug, kind in KINDS.items() if kind.has_results]
    context: dict[str, Any] = {"player": player, "stats": stats, "modes": modes}
    if stats.ratings:
        context["chart"] = charts.line_chart(
            [charts.Line(_("Rating"), [1500, *stats.ratings])], _("Rating over time")
        )
    if viewer == player:
        context |= {"rivalries": rivalries(viewer), "progress": grades.progress_of(viewer)}
    else:
        context["relation"] = friends.relation(viewer, player)
        context["rivalries"] = [rivalry for rivalry in rivalries(viewer) if rivalry.friend == player]
    return render(request, "players/profile.html", context)


def leaderboard(request: HttpRequest) -> HttpResponse:
    board, scope = request.GET.get("board", ""), request.GET.get("scope", "")
    board, scope = (
        board if board in Board.values else Board.RATING,
        scope if scope in boards.SCOPES else "all",
    )
    context = {
        "board": board,
        "scope": scope,
        "boards": Board.choices,
        "scopes": list(zip(boards.SCOPES, (_("All time"), _("This week"), _("Friends")), strict=True)),
        "rows": boards.leaderboard(board, scope, account_of(request)),
    }
    return render(request, "players/leaderboard.html", context)


@never_cache
@name_required
def own_data(request: HttpRequest) -> StreamingHttpResponse:
    throttle.spend("export", browser_of(request))
    headers = {"Content-Disposition": 'attachment; filename="rainbow-account.json"'}
    return StreamingHttpResponse(
        export.everything_of(signed_in(request)), "application/json", headers=headers
    )
