"""Making a room, and getting into one."""

from contextlib import suppress

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.encoding import escape_uri_path

from accounts.models import User, new_token
from accounts.refusals import Refused
from accounts.visitors import signed_in, visitor_of
from games.lobby import codes, door, rooms
from games.models import Room
from games.web.helpers import (
    Request,
    address_of,
    count_new_game,
    go_to,
    idempotency_key_of,
    user_or_none,
)
from games.web.intents import sign_in_first, was_pressed


def create(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        pressed = request.method == "POST"
        return sign_in_first(request, request.path) if pressed else redirect_to_login(request.path)
    if not was_pressed(request):
        return render(request, "rooms/new.html", {"press": new_token()})
    count_new_game(request, visitor_of(request))
    return redirect(rooms.create(signed_in(request), idempotency_key_of(request)))


def join(request: Request) -> HttpResponse:
    typed, user = request.POST.get("code", ""), user_or_none(request)
    if request.method != "POST":
        return render(request, "rooms/join.html") if user else redirect_to_login(request.path)
    try:
        room = codes.find(typed, user) if user else codes.find_for_stranger(typed, address_of(request))
    except Refused as refusal:
        return render(request, "rooms/join.html", {"typed": typed, "reason": refusal}, status=refusal.status)
    if user:
        try_to_join(room, user)
    return redirect(room)


def greet_stranger(request: Request, code: str) -> HttpResponse:
    """Nobody should make an account only to learn that the door is shut."""
    if request.htmx:
        return go_to(request, escape_uri_path(request.path))
    room = codes.find_for_stranger(code, address_of(request))
    door.require_open(room)
    if obstacle := obstacle_for(room, None):
        return render(request, "rooms/shut.html", {"reason": obstacle})
    return sign_in_first(request, room.get_absolute_url())


def try_to_join(room: Room, user: User) -> None:
    # The room's own page says why not, and offers watching where that is allowed.
    with suppress(Refused):
        rooms.join(room, user)


def obstacle_for(room: Room, user: User | None) -> str:
    try:
        door.require_place(room, user)
    except Refused as refusal:
        return str(refusal)
    return ""
