"""A room's page, and running the room."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in
from games.lobby import codes, door, invites, rooms, screens, seating
from games.models import Room
from games.present import lobby
from games.web import room_settings
from games.web.helpers import (
    Request,
    count_new_game,
    go_back,
    go_to,
    telling_refusals,
    user_or_none,
    whole_number,
)
from games.web.intents import was_pressed
from games.web.room_entry import greet_stranger, try_to_join
from games.web.room_links import screen_link, way_in


@never_cache
def room_page(request: Request, code: str) -> HttpResponse:
    if (user := user_or_none(request)) is None:
        return greet_stranger(request, code)
    try:
        room = codes.find(code, user)
        # Leave may have been pressed on this very page, which is then on its way home.
        was_inside = request.htmx and request.GET.get("role") in ("host", "member")
        if was_inside and not room.members.filter(user=user.pk).exists():
            return go_to(request, "home")
        member = door.require_welcome(room, user)
    except Refused:
        if request.htmx and request.GET.get("role") == "removed":
            return HttpResponse(status=204)
        if request.htmx:
            return go_to(request, escape_uri_path(request.path))
        raise
    if code != room.code:
        return redirect(room)
    if was_pressed(request):
        try_to_join(room, user)
        member = door.members_of(room).filter(user=user).first()
    match, inside = rooms.live_match(room), member is not None
    if match and match.seats.filter(user=user, removed=False).exists():
        return go_to(request, match)
    if member:
        rooms.note_presence(room, member)
    role = "host" if inside and room.host_id == user.pk else "member" if inside else "visitor"
    if request.htmx and request.GET.get("role") != role:
        return go_to(request, room)
    context = lobby.for_person(room, user, member, match, role)
    if not inside:
        context["obstacle"] = door.obstacle_for(room, user)
    if request.htmx:
        return render(request, "rooms/live.html", context)
    if role == "host":
        context |= {"screen_link": screen_link(request, room)} | room_settings.forms_of(room)
    return render(request, "rooms/room.html", context | way_in(request, room))


@never_cache
@login_required
def host_controls(request: Request, code: str) -> HttpResponse:
    room = codes.find(code, signed_in(request))
    return render(request, "rooms/host_controls.html", lobby.for_host_at_table(room))


@login_required
@require_POST
def act(request: Request, code: str) -> HttpResponse:
    named = {"kick": "kick", "let_back": "let-back"}  # by a button whose value is the player
    action = request.POST.get("do") or next(
        (named[name] for name in named if name in request.POST), "configure"
    )
    user = signed_in(request)
    room = codes.find(code, user)
    if action == "leave":
        if door.members_of(room).filter(user=user).exists():
            rooms.leave(room, user)
        return redirect("home")
    if request.htmx and action == "configure":
        return _save_settings_in_place(request, room, user)
    if request.htmx:
        return _do_in_place(request, action, room, user)
    with telling_refusals(request):
        _do(request, action, room, user)
    if action == "put-off-rematch":
        return go_back(request, room)
    return redirect(room.get_absolute_url() + ("#screen" if action == "open-screen" else ""))


def _do(request: Request, action: str, room: Room, user: User) -> None:
    other = whole_number(request.POST.get("kick") or request.POST.get("let_back") or request.POST.get("user"))
    if action in ("configure", "start"):
        if "game" in request.POST and not (action == "start" and rooms.live_match(room)):
            room_settings.save(room, user, request.POST)
        if action == "start":
            count_new_game(request)
            rooms.start(room, user)
    elif action in ("lock", "unlock"):
        rooms.set_door(room, user, locked=action == "lock")
    elif action in ("allow-watching", "forbid-watching"):
        rooms.set_door(room, user, watchable=action == "allow-watching")
    elif action in ("admit-guests", "refuse-guests"):
        rooms.set_door(room, user, admits_guests=action == "admit-guests")
    elif action == "open-screen":
        screens.open_for(room, user)
    elif action == "withdraw-screen":
        screens.withdraw(room, user)
    elif action == "put-off-rematch":
        rooms.put_off_rematch(room, user)
    elif action == "kick":
        rooms.kick(room, user, other)
    elif action == "let-back":
        rooms.let_back(room, user, other)
    elif action == "end-game":
        rooms.end_deserted_game(room, user)
    elif action == "deal-in":
        seating.deal_in(room, user, other)
    elif action in ("arrange", "shuffle"):
        seating.arrange(room, user, by_hand=action == "arrange")
    elif action in ("move-up", "move-down"):
        seating.move(room, user, whole_number(request.POST.get("seat")), -1 if action == "move-up" else 1)
    elif action == "seat-everyone":
        seating.seat_everyone(room, user)
    elif action == "sit-out":
        seating.sit_out(room, user, other)
    elif action in ("add-cpu", "remove-cpu"):
        seating.add_cpus(room, user, 1 if action == "add-cpu" else -1)
    elif action in ("allow-hints", "forbid-hints"):
        seating.allow_hints(room, user, other, allowed=action == "allow-hints")
    elif action == "invite":
        friend = get_object_or_404(User, pk=other)
        invites.send(room, user, friend)
        messages.success(request, _("%(name)s is invited.") % {"name": friend})
    else:
        raise Http404


def _do_in_place(request: Request, action: str, room: Room, user: User) -> HttpResponse:
    """The list of seats is fetched again, so the page keeps its place and its focus."""
    try:
        _do(request, action, room, user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return go_to(request, room)
    return trigger_client_event(HttpResponse(status=204), "changed")


def _save_settings_in_place(request: Request, room: Room, user: User) -> HttpResponse:
    reason = None
    try:
        room_settings.save(room, user, request.POST)
    except Refused as refusal:
        reason = refusal
    if request.POST.get("fields_of", room.game) == request.POST.get("game"):
        return render(request, "rooms/problem.html", {"reason": reason})
    context = {"room": room, "reason": reason} | room_settings.forms_of(room)
    return reswap(retarget(render(request, "rooms/settings.html", context), "#settings"), "outerHTML")
