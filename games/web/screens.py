"""Game night, and the shared screen. Whoever is signed in on it, a screen is drawn for a watcher."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.refusals import Refused
from accounts.visitors import browser_of, named_user
from games.kind import KINDS
from games.lobby import screens
from games.models import Match, Room
from games.present import lobby, tables, words
from games.present.registry import PRESENTERS
from games.present.scene import live_scene
from games.store import log
from games.store.table import AnyTable
from games.web import organiser
from games.web.helpers import Request, count_new_game, go_to, idempotency_key_of, with_reactions
from games.web.intents import sign_in_first, was_pressed
from games.web.room_links import choose_address, way_in


def game_night(request: Request) -> HttpResponse:
    user = named_user(request)
    if not settings.GUESTS and (user is None or user.is_guest):
        return sign_in_first(request, request.path) if request.method == "POST" else redirect("home")
    if not was_pressed(request):
        return redirect("home")
    count_new_game(request)
    room = screens.open_game_night(browser_of(request), idempotency_key_of(request))
    organiser.remember_opener(response := redirect("screen", room.screen_token), room)
    return response


@never_cache
def screen(request: Request, token: str) -> HttpResponse:
    """A part of the page names the game that it is `showing`, and is sent on when that has changed."""
    try:
        room = screens.find(token)
    except Refused as refusal:
        if request.htmx:
            return go_to(request, "screen", token)
        if Room.objects.filter(pk=organiser.opened_room(request, token), closed=False).exists():
            context = {"reason": refusal, "act": reverse("organise", args=[token])}
            return render(request, "screen/withdrawn.html", context, status=refusal.status)
        raise
    if "address" in request.GET:
        choose_address(response := redirect("screen", token), request.GET["address"])
        return response
    contest = next(filter(None, (kind.parts.on_screen(room) for kind in KINDS.values())), None)
    match = None if contest else screens.match_to_show(room)
    showing = match.pk if match else "contest" if contest else ""
    if request.htmx and request.GET.get("showing") != showing:
        return go_to(request, "screen", token)
    if request.htmx and match and "revision" in request.GET:
        table = _table_of(match)
        if request.GET["revision"] == str(table.revision):
            return with_reactions(request, table, HttpResponse(status=204))
        return with_reactions(request, table, HttpResponse(tables.draw(live_scene(table, None))))
    context = way_in(request, room) | {
        "room": room,
        "showing": showing,
        "act": organiser.address_for(request, room),
    }
    if contest:
        part, own = contest
        return render(request, part if request.htmx else "screen/lobby.html", context | own | {"part": part})
    context |= lobby.for_screen(room, match)
    if request.htmx:
        return render(request, "screen/beside_table.html" if match else "screen/live.html", context)
    if match is None:
        return render(request, "screen/lobby.html", context)
    scene = live_scene(_table_of(match), None)
    scene.whole_page = True
    drawn = {"scene": scene, "table": tables.draw(scene), "presenter": PRESENTERS[match.game]}
    return render(request, "screen/table.html", context | drawn | {"reactions": words.REACTIONS})


def _table_of(match: Match) -> AnyTable:
    try:
        return log.load(match.pk)
    except log.Corrupt:
        raise Refused(_("This game’s log is damaged, so it cannot be shown.")) from None
