"""The browser that opened a game night may do all that a host may, with no seat and no name."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.lobby import rooms, screens
from games.models import Room
from games.present import lobby
from games.web import plan_form
from games.web.helpers import Request, telling_refusals
from games.web.room_verbs import VERBS, Press
from games.web.rooms import do_in_place, save_settings_in_place

COOKIE, KEPT_SECONDS = "rainbow_opened", 7 * 24 * 3600
# After these, the browser goes back to being the screen.
SHOWN_ON_SCREEN = ("start", "party", "cup", "bell", "resume-game", "pause-cup", "resume-cup", "call-final")


def remember_opener(response: HttpResponse, room: Room) -> None:
    response.set_signed_cookie(
        COOKIE,
        room.screen_token,
        max_age=KEPT_SECONDS,
        path=reverse("screen", args=[room.screen_token]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def address_for(request: HttpRequest, room: Room) -> str:
    """Empty for a screen that only has the link."""
    is_opener = request.get_signed_cookie(COOKIE, "") == room.screen_token
    return reverse("organise", args=[room.screen_token]) if is_opener else ""


@never_cache
def organise(request: Request, token: str) -> HttpResponse:
    room = screens.find(token)
    if not (act := address_for(request, room)):
        raise Http404
    if request.method == "POST":
        return _act(request, room)
    context = lobby.for_screen(room, None) | lobby.for_roster(room) | {"role": "host", "act": act}
    context |= {"contest": rooms.contest_page(room), "may_sit_out": room.plan.seats_follow}
    if request.htmx:
        return render(request, "screen/organise_live.html", context)
    return render(request, "screen/organise.html", context | plan_form.forms_of(room))


def _act(request: Request, room: Room) -> HttpResponse:
    action = request.POST.get("do", "configure")
    if action == "run-from-screen":
        rooms.run_from_screen(room)
    elif action not in VERBS or action == "withdraw-screen":
        raise Http404
    elif request.htmx and action == "configure":
        return save_settings_in_place(request, room, None)
    elif request.htmx:
        return do_in_place(request, action, room, None)
    else:
        with telling_refusals(request):
            VERBS[action](Press(request, room, None))
    return redirect("screen" if action in SHOWN_ON_SCREEN else "organise", room.screen_token)
