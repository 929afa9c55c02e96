"""The home page, and the pages that never change."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from accounts.models import new_token
from accounts.visitors import named_user, user_id_of
from games.catalog import GAMES
from games.lobby import kept
from games.models import Room, Seat
from games.present.registry import PRESENTERS, offered
from games.present.unfinished import unfinished_games

OFFERED_ROOMS = 2


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


def with_refused_form(request: HttpRequest, slug: str, form: Any) -> HttpResponse:
    return _home(request, {slug: form}, status=400)


def remember_choices(request: HttpRequest, slug: str, choices: dict[str, Any]) -> None:
    request.session[f"options {slug}"] = choices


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


def last_choices(request: HttpRequest, slug: str) -> dict[str, Any]:
    return PRESENTERS[slug].cpu_form.DEFAULTS | dict(request.session.get(f"options {slug}", {}))


def _home(request: HttpRequest, refused: dict[str, Any] | None = None, status: int = 200) -> HttpResponse:
    user_id = user_id_of(request)
    unfinished = unfinished_games(user_id)
    forms = {slug: face.cpu_form(initial=last_choices(request, slug)) for slug, face in offered().items()}
    rooms = Room.objects.filter(closed=False, kept=False, members__user=user_id or 0, members__kicked=False)
    playing_in = [game.match.room_id for game in unfinished if game.match.room_id]
    context = {
        "tiles": [(slug, f"{slug}/tile.html", form) for slug, form in (forms | (refused or {})).items()],
        "unfinished": unfinished,
        "rooms": rooms.exclude(pk__in=playing_in).order_by("-touched_at")[:OFFERED_ROOMS],
        "kept_rooms": kept.rooms_of(user_id) if user_id else [],
        "offers_game_night": named_user(request) or settings.GUESTS,
        "press": new_token(),
        "newcomer": not Seat.objects.of(user_id).exists(),
    }
    return render(request, "home.html", context, status=status)
