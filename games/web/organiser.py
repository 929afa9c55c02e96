"""The browser that opened a game night may do all that a host may, with no seat and no name."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.lobby import door, rooms, seat_claims
from games.models import Room
from games.present import lobby
from games.web import plan_form
from games.web.helpers import Request, telling_refusals, whole_number
from games.web.room_verbs import VERBS, Press
from games.web.rooms import do_in_place, save_settings_in_place

COOKIE, KEPT_SECONDS = "rainbow_opened", 7 * 24 * 3600
# After these, the browser goes back to being the screen.
SHOWN_ON_SCREEN = (
    "open-screen",
    "start",
    "party",
    "cup",
    "bell",
    "resume-game",
    "pause-cup",
    "resume-cup",
    "call-final",
)


def remember_opener(response: HttpResponse, room: Room) -> None:
    response.set_signed_cookie(
        COOKIE,
        f"{room.screen_token} {room.pk}",
        max_age=KEPT_SECONDS,
        path=reverse("screen", args=[room.screen_token]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def opened_room(request: HttpRequest, token: str) -> int:
    """The cookie stays with the screen's first link, so a pupil who withdraws that shuts nobody out."""
    own_token, _space, room_id = (request.get_signed_cookie(COOKIE, "") or "").partition(" ")
    return whole_number(room_id) if own_token == token else 0


def address_for(request: HttpRequest, room: Room) -> str:
    """Empty for a screen that only has the link."""
    return (
        reverse("organise", args=[room.screen_token])
        if opened_room(request, room.screen_token) == room.pk
        else ""
    )


@never_cache
def organise(request: Request, token: str) -> HttpResponse:
    door.require_open(room := get_object_or_404(Room, pk=opened_room(request, token)))
    response = _act(request, room) if request.method == "POST" else _page(request, room)
    if room.screen_token not in ("", token):
        remember_opener(response, room)
    return response


def _page(request: Request, room: Room) -> HttpResponse:
    context = lobby.for_screen(room, None) | lobby.for_roster(room) | {"role": "host", "act": request.path}
    context["claims"] = [(claim, seat_claims.may_grant(None, claim)) for claim in seat_claims.open_in(room)]
    context |= {"contest": rooms.contest_page(room), "may_sit_out": room.plan.seats_follow}
    if request.htmx:
        return render(request, "screen/organise_live.html", context)
    return render(request, "screen/organise.html", context | plan_form.forms_of(room))


def _act(request: Request, room: Room) -> HttpResponse:
    action = request.POST.get("do", "configure")
    if action == "run-from-screen":
        rooms.run_from_screen(room)
    elif action in ("grant", "refuse"):
        with telling_refusals(request):
            seat_claims.judge(room, None, whole_number(request.POST.get("claim")), action == "grant")
    elif action not in VERBS or action == "withdraw-screen":
        raise Http404
    elif request.htmx and action == "configure":
        return save_settings_in_place(request, room, None)
    elif request.htmx:
        return do_in_place(request, action, room, None)
    else:
        with telling_refusals(request):
            VERBS[action](Press(request, room, None))
    if action in SHOWN_ON_SCREEN and room.screen_token:
        return redirect("screen", room.screen_token)
    return redirect(request.path)
