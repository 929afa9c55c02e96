"""The table's page, and its form when it is sent over HTTP."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import named_user, signed_in, user_id_of
from games.lobby import access, door, rooms, seat_claims
from games.models import Match, Room
from games.play import ending, moves
from games.present import lobby, move_form, people, stakes, tables, words
from games.present.registry import PRESENTERS
from games.present.scene import live_scene
from games.store import log
from games.store.database import UNREACHABLE
from games.store.table import AnyTable, TableSeat
from games.web.helpers import (
    Request,
    go_to,
    room_of_table,
    whole_number,
    with_reactions,
)

PLAYED_PRECISION = timedelta(seconds=20)


@never_cache
def table_page(request: Request, match_id: str) -> HttpResponse:
    try:
        table = _visible_table(request, match_id)
    except Http404:
        online = Match.objects.online().filter(pk=match_id)
        if not named_user(request) and not request.htmx and online.exists():
            return redirect_to_login(request.path)
        if room := seat_claims.room_lost_by(user_id_of(request), match_id):
            return go_to(request, room)
        raise
    if request.htmx:
        return with_reactions(request, table, _poll(request, table))
    table = moves.arrive(table, user_id_of(request))
    scene = live_scene(table, table.seat_of(user_id_of(request)))
    scene.whole_page = True
    prompt = scene.waiting and scene.waiting.prompt_for(scene.viewer)
    scene.ticked = [name for name, value in request.GET.items() if value == str(prompt)]
    context: dict[str, Any] = {
        "scene": scene,
        "table": tables.draw(scene),
        "presenter": PRESENTERS[table.slug],
        "cost_of_leaving": stakes.cost_of_leaving(scene),
        "online": table.online,
        "latest": _game_in_room(table) or table.id,
        "reactions": words.REACTIONS if table.online else {},
    }
    if room := _open_room(request, table):
        context |= lobby.for_host_at_table(room)
    if table.online:
        context["people"] = people.at_table(scene.seats, room, named_user(request))
    return render(request, "table/page.html", context)


@never_cache
def players(request: Request, match_id: str) -> HttpResponse:
    table = _visible_table(request, match_id)
    scene, room = live_scene(table, None), _open_room(request, table)
    listed = people.at_table(scene.seats, room, named_user(request))
    return render(request, "table/people.html", {"scene": scene, "room": room, "people": listed})


def _open_room(request: Request, table: AnyTable) -> Room | None:
    if table.room_id and named_user(request):
        return Room.objects.filter(pk=table.room_id, closed=False).first()
    return None


def _poll(request: Request, table: AnyTable) -> HttpResponse:
    """What a socket would have done. The page names its revision, and the room's game that it knows of."""
    user, now = named_user(request), timezone.now()
    if "latest" in request.GET and _game_in_room(table) not in (None, request.GET["latest"]):
        return go_to(request, room_of_table(table))
    is_playing = not table.ended and table.seat_of(user_id_of(request))
    if user and is_playing and (not user.played_at or now - user.played_at > PLAYED_PRECISION):
        User.objects.filter(pk=user.pk).update(played_at=now)
    if request.GET.get("revision") == str(table.revision):
        return HttpResponse(status=204)
    return _drawn(request, table)


@require_POST
def move(request: Request, match_id: str) -> HttpResponse:
    if request.POST.get("do") == "cancel" and not request.htmx:
        return _choose_again(request, match_id)
    try:
        table = _submit(request, match_id)
    except UNREACHABLE:
        unsure = _("The site cannot save moves just now. The table will show whether that one was saved.")
        return _plain(unsure, 503)
    except Refused as refusal:
        if request.htmx:
            return _plain(str(refusal), refusal.status)
        messages.error(request, str(refusal))
        return _choose_again(request, match_id)
    return _drawn(request, table) if request.htmx else redirect("table", match_id)


def _choose_again(request: Request, match_id: str) -> HttpResponse:
    """Without scripts, a fresh page clears the chosen cards. A call of Last stays, for that prompt alone."""
    called = {"last": whole_number(request.POST.get("prompt"))} if request.POST.get("last") else None
    return redirect(reverse("table", args=[match_id], query=called))


def _submit(request: Request, match_id: str) -> AnyTable:
    received_at = time.time()
    try:
        table = _visible_table(request, match_id)
    except door.Removed:
        raise Refused(_("You have no seat at this table.")) from None
    if whole_number(request.META.get("CONTENT_LENGTH")) > move_form.MAX_BYTES:
        raise Refused(_("That move is too large."))
    return move_form.submit(table, user_id_of(request), dict(request.POST.lists()), received_at)


def _drawn(request: Request, table: AnyTable) -> HttpResponse:
    return HttpResponse(tables.draw(live_scene(table, table.seat_of(user_id_of(request)))))


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status=status)


@require_POST
def leave(request: Request, match_id: str) -> HttpResponse:
    table = _own_table(request, match_id)
    moves.leave(match_id, user_id_of(request))
    if table.room_id:
        room = Room.objects.get(pk=table.room_id)
        # An old tab must not take its player out of the room's next game.
        if not rooms.tables(room) or not table.ended:
            rooms.leave(room, signed_in(request))
    return redirect("home")


@require_POST
def dismiss(request: Request, match_id: str) -> HttpResponse:
    """Takes an unfinished game off the home page, even one that cannot be drawn."""
    user_id = user_id_of(request)
    match = get_object_or_404(Match.objects.of(user_id), pk=match_id)
    if match.room and not match.ended:
        with suppress(log.Corrupt):
            rooms.leave(match.room, signed_in(request))
    ending.dismiss(match, signed_in(request).pk)
    return redirect("home")


@require_POST
def rematch(request: Request, match_id: str) -> HttpResponse:
    table = _visible_table(request, match_id)
    if table.seat_of(user_id_of(request)) is None and not (table.ended and table.room_id):
        raise Http404
    if not table.ended:
        raise Refused(_("The game is not over yet."))
    return table.kind.rematch(request, table)


def room_of(request: Request, match_id: str) -> HttpResponse:
    return redirect(room_of_table(_visible_table(request, match_id)))


def _game_in_room(table: AnyTable) -> str | None:
    """The game that has followed a finished one, while it lasts."""
    if not table.ended or not table.room_id:
        return None
    return Match.objects.unfinished().filter(room=table.room_id).values_list("pk", flat=True).first()


def _visible_table(request: Request, match_id: str) -> AnyTable:
    try:
        table = log.load(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    except log.Corrupt:
        if not Match.objects.of(user_id_of(request)).filter(pk=match_id).exists():
            raise Http404 from None
        raise Refused(_("This game’s log is damaged, so it cannot be shown.")) from None
    if not access.may_see_table(table, user_id_of(request), request.user):
        if seat := table.seat_of(user_id_of(request)):
            raise _removal(table, seat)
        raise Http404
    return table


def _removal(table: AnyTable, seat: TableSeat) -> door.Removed:
    if seat.removal_note:
        return door.Removed(
            _("A moderator removed you from this game: %(note)s") % {"note": seat.removal_note}
        )
    room = Room.objects.filter(
        pk=table.room_id or 0, members__user=seat.user_id, members__kicked=True
    ).first()
    return door.removal(room) if room else door.Removed(_("You no longer have a seat in this game."))


def _own_table(request: Request, match_id: str) -> AnyTable:
    table = _visible_table(request, match_id)
    if table.seat_of(user_id_of(request)) is None:
        raise Http404
    return table
