"""Making a room, and getting into one."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import never_cache

from accounts.forms import GuestNameForm
from accounts.guests import account_of
from accounts.models import User, new_token
from accounts.refusals import Refused
from accounts.visitors import named_user, signed_in
from games.lobby import door, rooms
from games.models import Room
from games.web.guests import ask_name, guest_called, is_open_to_guests
from games.web.helpers import Request, count_new_game, find_room, go_to, idempotency_key_of
from games.web.intents import after_signing_in, sign_in_first, was_pressed


@never_cache
def create(request: Request) -> HttpResponse:
    pressed = request.method == "POST"
    if not account_of(request):
        if not settings.GUESTS:
            return sign_in_first(request, request.path) if pressed else redirect_to_login(request.path)
        if "nickname" in request.POST or not (pressed or named_user(request)):
            return _create_as_guest(request)
        if not named_user(request):
            after_signing_in(request, request.path)
            return redirect(request.path)
    if not was_pressed(request):
        return render(request, "rooms/new.html", {"press": new_token()})
    count_new_game(request)
    return redirect(rooms.create(signed_in(request), idempotency_key_of(request)))


def _create_as_guest(request: Request) -> HttpResponse:
    form = GuestNameForm(request.POST or None)
    if not form.is_valid():
        return render(request, "rooms/new.html", {"press": new_token(), "form": form})
    was_pressed(request)  # uses up the press that led here
    with guest_called(request, form.cleaned_data["nickname"]) as guest:
        count_new_game(request)
        room = rooms.create(guest, idempotency_key_of(request))
        rooms.set_door(room, guest, admits_guests="admits_guests" in request.POST)
    return redirect(room)


@never_cache
def join(request: Request) -> HttpResponse:
    typed, user = request.POST.get("code", ""), named_user(request)
    context = {"typed": typed, "press": new_token(), "asks_name": settings.GUESTS and not user}
    if request.method != "POST":
        may_ask = user or settings.GUESTS
        return render(request, "rooms/join.html", context) if may_ask else redirect_to_login(request.path)
    try:
        room = find_room(request, typed)
    except Refused as refusal:
        return render(request, "rooms/join.html", context | {"reason": refusal}, status=refusal.status)
    if not may_join_at_once(request, room, user):
        return redirect(room)
    if user:
        try_to_join(room, user)
    elif request.POST.get("nickname") and not room.closed and is_open_to_guests(room):
        return ask_name(request, room)
    return redirect(room)


def greet_stranger(request: Request, code: str) -> HttpResponse:
    """Nobody should make an account only to learn that the door is shut."""
    if request.htmx:
        return go_to(request, escape_uri_path(request.path))
    room = find_room(request, code)
    door.require_open(room)
    if is_open_to_guests(room):
        after_signing_in(request, room.get_absolute_url())
        return ask_name(request, room)
    if obstacle := door.obstacle_for(room, None):
        return render(request, "rooms/shut.html", {"reason": obstacle})
    return sign_in_first(request, room.get_absolute_url())


def may_join_at_once(request: Request, room: Room, user: User | None) -> bool:
    """A kept room first says what its members share."""
    return not room.kept or "told" in request.POST or door.is_regular(room, user.pk if user else None)


def try_to_join(room: Room, user: User) -> None:
    # The room's own page says why not, and offers watching where that is allowed.
    with suppress(Refused):
        rooms.join(room, user)
