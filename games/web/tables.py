"""The table's page, and its form when it is sent over HTTP."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.refusals import Refused
from accounts.visitors import signed_in, visitor_of
from games import log
from games.lobby import access, queue, rooms
from games.models import Match, Mode, Room
from games.play import creation, moves
from games.present import tables, words
from games.present.scene import live_scene
from games.table import AnyTable
from games.web import home, move_form
from games.web.helpers import count_new_game, is_partial, telling_refusals, whole_number


@never_cache
def table_page(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        table = _visible_table(request, match_id)
    except Http404:
        online = Match.objects.online().filter(pk=match_id)
        if not request.user.is_authenticated and not is_partial(request) and online.exists():
            return redirect_to_login(request.path)
        raise
    scene = live_scene(table, table.sitter_of(visitor_of(request)))
    if is_partial(request):
        return HttpResponse(tables.draw(scene))
    context = {
        "scene": scene,
        "table": tables.draw(scene, whole_page=True),
        "online": table.online,
        "reactions": words.REACTIONS if table.online else {},
    }
    return render(request, "table/page.html", context)


@require_POST
def move(request: HttpRequest, match_id: str) -> HttpResponse:
    table, visitor = _visible_table(request, match_id), visitor_of(request)
    try:
        if whole_number(request.META.get("CONTENT_LENGTH")) > move_form.MAX_BYTES:
            raise Refused(_("That move is too large."))
        table = move_form.submit(table, visitor, dict(request.POST.lists()))
    except Refused as refusal:
        if is_partial(request):
            return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=refusal.status)
        messages.error(request, str(refusal))
    if is_partial(request):
        return HttpResponse(tables.draw(live_scene(table, table.sitter_of(visitor))))
    return redirect("table", match_id)


@require_POST
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    table = _own_table(request, match_id)
    moves.leave(match_id, visitor_of(request))
    if table.room_id:
        room = Room.objects.get(pk=table.room_id)
        # An old tab must not take its player out of the room's next game.
        if rooms.live_match(room) is None or not table.ended:
            rooms.leave(room, signed_in(request))
    return redirect("home")


@require_POST
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    table, visitor = _own_table(request, match_id), visitor_of(request)
    if not table.ended:
        raise Refused(_("The game is not over yet."))
    if table.mode == Mode.LESSON:
        return home.play(request, table.slug)
    count_new_game(request, visitor)
    if table.mode == Mode.RANDOM:
        queue.join(signed_in(request))
        return redirect("queue")
    if table.mode == Mode.CPU:
        cpus = [sitter.cpu for sitter in table.sitters if sitter.cpu]
        options = Match.objects.get(pk=match_id).options
        return redirect(creation.against_cpus(visitor, table.game, options, cpus, table.pace, press=match_id))
    room, user = _room_of(table), signed_in(request)
    rooms.require_welcome(room, user)
    with telling_refusals(request):
        rooms.join(room, user)
        if room.host_id == user.pk:
            rooms.start(room, user)
        else:
            move_form.submit(table, visitor, {"react": "again"})
    return redirect(room)


def room_of(request: HttpRequest, match_id: str) -> HttpResponse:
    return redirect(_room_of(_visible_table(request, match_id)))


def _room_of(table: AnyTable) -> Room:
    if not table.room_id:
        raise Refused(_("This room has finished."))
    return get_object_or_404(Room, pk=table.room_id)


def _visible_table(request: HttpRequest, match_id: str) -> AnyTable:
    try:
        table = log.load(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    except log.Corrupt:
        if not Match.objects.of(visitor_of(request)).filter(pk=match_id).exists():
            raise Http404 from None
        raise Refused(_("This game’s log is damaged, so it cannot be shown.")) from None
    if not access.may_see_table(table, visitor_of(request), request.user):
        raise Http404
    return table


def _own_table(request: HttpRequest, match_id: str) -> AnyTable:
    table = _visible_table(request, match_id)
    if table.sitter_of(visitor_of(request)) is None:
        raise Http404
    return table
