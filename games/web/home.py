"""The home page, starting games against CPUs, and the pages that never change."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import new_token
from accounts.visitors import admit, visitor_of
from games.catalog import GAMES, MAIN_GAME
from games.models import Room, Seat
from games.play import creation
from games.present.registry import PRESENTERS
from games.present.unfinished import unfinished_games
from games.web.helpers import count_new_game, idempotency_key_of

OFFERED_ROOMS = 2


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    form = PRESENTERS[slug].cpu_form(
        request.POST if "chosen" in request.POST else _last_choices(request, slug)
    )
    if not form.is_valid():
        return _home(request, {slug: form}, status=400)
    visitor = admit(request)
    count_new_game(request)
    request.session[f"options {slug}"] = form.worth_remembering()
    cpus, key = [form.level_of_cpus()] * (form.seat_count() - 1), idempotency_key_of(request)
    given_up = request.POST.getlist("give_up")
    return redirect(
        creation.against_cpus(visitor, GAMES[slug], form.options(), cpus, form.pace(), key, given_up)
    )


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    visitor = admit(request)
    count_new_game(request)
    return redirect(creation.guided_game(visitor, MAIN_GAME))


def rules(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    return render(request, f"{slug}/rules.html", {"press": new_token()})


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Rainbow",
        "short_name": "Rainbow",
        "start_url": "/",
        "display": "standalone",
        "icons": icons,
    }
    colors = dict.fromkeys(("background_color", "theme_color"), "#0e0f14")
    return JsonResponse(app | colors, content_type="application/manifest+json")


def _last_choices(request: HttpRequest, slug: str) -> dict[str, Any]:
    return PRESENTERS[slug].cpu_form.DEFAULTS | dict(request.session.get(f"options {slug}", {}))


def _home(request: HttpRequest, refused: dict[str, Any] | None = None, status: int = 200) -> HttpResponse:
    visitor = visitor_of(request)
    unfinished = unfinished_games(visitor)
    forms = {slug: face.cpu_form(initial=_last_choices(request, slug)) for slug, face in PRESENTERS.items()}
    rooms = Room.objects.filter(closed=False, members__user=visitor.user_id or 0, members__kicked=False)
    playing_in = [game.match.room_id for game in unfinished if game.match.room_id]
    context = {
        "tiles": [(slug, f"{slug}/tile.html", form) for slug, form in (forms | (refused or {})).items()],
        "unfinished": unfinished,
        "at_stake": creation.at_stake(visitor).only("game"),
        "rooms": rooms.exclude(pk__in=playing_in).order_by("-touched_at")[:OFFERED_ROOMS],
        "offers_game_night": request.user.is_authenticated or settings.GUESTS,
        "press": new_token(),
        "newcomer": not Seat.objects.of(visitor).exists(),
    }
    return render(request, "home.html", context, status=status)
