"""A room's page, and running the room."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from accounts.guests import name_required
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import named_user, signed_in
from games.lobby import codes, door, kept, rooms
from games.models import Room, Seat
from games.present import lobby
from games.web import plan_form
from games.web.helpers import (
    Request,
    go_back,
    go_to,
    telling_refusals,
)
from games.web.intents import was_pressed
from games.web.room_entry import greet_stranger, may_join_at_once, try_to_join
from games.web.room_links import screen_link, way_in
from games.web.room_verbs import VERBS, Press


@never_cache
def room_page(request: Request, code: str) -> HttpResponse:
    if (user := named_user(request)) is None:
        return greet_stranger(request, code)
    try:
        room = codes.find(code, user)
        # Leave may have been pressed on this very page, which is then on its way home.
        was_inside = request.htmx and request.GET.get("role") in ("host", "member")
        if was_inside and not room.members.filter(user=user.pk).exists():
            return go_to(request, room if door.is_regular(room, user.pk) else "home")
        member = door.require_welcome(room, user)
    except Refused:
        if request.htmx and request.GET.get("role") == "removed":
            return HttpResponse(status=204)
        if request.htmx:
            return go_to(request, escape_uri_path(request.path))
        raise
    if code != room.code:
        return redirect(room)
    if was_pressed(request) and may_join_at_once(request, room, user):
        try_to_join(room, user)
        member = door.members_of(room).filter(user=user).first()
    tables, inside = rooms.tables(room), member is not None
    if tables and (seat := Seat.objects.filter(match__in=tables, user=user, removed=False).first()):
        return go_to(request, "table", seat.match_id)
    if not member and door.is_regular(room, user.pk):
        return go_to(request, "kept_room", room.code)
    if member and (contest := rooms.contest_page(room)):
        return go_to(request, contest)
    if member:
        rooms.note_presence(room, member)
    role = "host" if inside and room.host_id == user.pk else "member" if inside else "visitor"
    if request.htmx and request.GET.get("role") != role:
        return go_to(request, room)
    context = lobby.for_person(room, user, member, tables, role)
    context["is_new_regular"] = room.kept and kept.note_visit(room, user)
    if not inside:
        context["obstacle"] = door.obstacle_for(room, user)
    if request.htmx:
        return render(request, "rooms/live.html", context)
    if role == "host":
        context |= {"screen_link": screen_link(request, room)} | plan_form.forms_of(room)
    return render(request, "rooms/room.html", context | way_in(request, room))


@never_cache
@name_required
def host_controls(request: Request, code: str) -> HttpResponse:
    room = codes.find(code, signed_in(request))
    if member := door.members_of(room).filter(user=signed_in(request)).first():
        rooms.note_presence(room, member)  # so that a paused game outlasts its host's battery
    return render(request, "rooms/host_controls.html", lobby.for_host_at_table(room))


@name_required
@require_POST
def act(request: Request, code: str) -> HttpResponse:
    action, user = request.POST.get("do", "configure"), signed_in(request)
    room = codes.find(code, user)
    if action == "leave":
        if door.members_of(room).filter(user=user).exists():
            rooms.leave(room, user)
        return redirect(room if door.is_regular(room, user.pk) else "home")
    if request.htmx and action == "configure":
        return save_settings_in_place(request, room, user)
    if action not in VERBS:
        raise Http404
    if request.htmx:
        return do_in_place(request, action, room, user)
    with telling_refusals(request):
        VERBS[action](Press(request, room, user))
    if action == "put-off-rematch":
        return go_back(request, room)
    return redirect(room.get_absolute_url() + ("#screen" if action == "open-screen" else ""))


def do_in_place(request: Request, action: str, room: Room, user: User | None) -> HttpResponse:
    """The list of seats is fetched again, so the page keeps its place and its focus."""
    try:
        VERBS[action](Press(request, room, user))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return go_to(request, room if user else request.path)
    return trigger_client_event(HttpResponse(status=204), "changed")


def save_settings_in_place(request: Request, room: Room, user: User | None) -> HttpResponse:
    reason = None
    try:
        plan_form.save(room, user, request.POST)
    except Refused as refusal:
        reason = refusal
    if request.POST.get("fields_of") == request.POST.get("game"):
        return render(request, "rooms/problem.html", {"reason": reason})
    context = {"room": room, "reason": reason, "act": request.path} | plan_form.forms_of(room)
    return reswap(retarget(render(request, "rooms/settings.html", context), "#settings"), "outerHTML")
