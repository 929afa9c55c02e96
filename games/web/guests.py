"""The pages on which a guest gives a name, changes it, or gets a lost seat back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guests, throttle
from accounts.forms import GuestNameForm
from accounts.guests import account_of, name_required
from accounts.models import User, new_token
from accounts.refusals import Refused
from accounts.visitors import address_of, named_user, signed_in
from games.lobby import codes, door, rooms, seat_claims
from games.lobby.guests import rename
from games.models import Room, SeatClaim
from games.present import faces
from games.web import intents
from games.web.helpers import (
    Request,
    find_room,
    go_back,
    go_to,
    idempotency_key_of,
    telling_refusals,
    whole_number,
)


@contextmanager
def guest_called(request: Request, nickname: str) -> Iterator[User]:
    """The asker, under this name. If the block is refused, nobody is made, renamed or signed in."""
    known, is_new_name = request.user.pk, named_user(request) is None
    with transaction.atomic():
        if is_new_name:
            throttle.require_allowance("new guest by address", address_of(request))
        if known is None:
            guest = guests.create(nickname, address_of(request), idempotency_key_of(request))
        elif (guest := User.objects.get(pk=known)).nickname != nickname:
            rename(guest, nickname)
        if is_new_name:
            # A default face follows from the id, and would change when the seat passes to another.
            guest.face, guest.address_key = faces.of_user(guest), throttle.address_key(address_of(request))
            guest.save(update_fields=["face", "address_key"])
        yield guest
        if is_new_name:
            throttle.spend("new guest by address", address_of(request))
    if known is None:
        guests.sign_in(request, guest)


def is_open_to_guests(room: Room) -> bool:
    """To new ones, or at least to those who have a place in it."""
    return bool(settings.GUESTS) and (
        room.admits_guests or door.people_in(room).filter(is_guest=True).exists()
    )


@never_cache
def name_page(request: Request, code: str) -> HttpResponse:
    room, user = find_room(request, code), named_user(request)
    is_inside = user and door.people_in(room).filter(pk=user.pk).exists()
    if is_inside or account_of(request) or room.closed or not is_open_to_guests(room):
        return go_to(request, room)
    claim = SeatClaim.objects.filter(room=room, claimant=user).first() if user else None
    if request.htmx:
        return HttpResponse(status=204) if claim and not claim.refused else go_to(request, request.path)
    return ask_name(request, room, claim)


def ask_name(request: Request, room: Room, claim: SeatClaim | None = None) -> HttpResponse:
    user = named_user(request)
    form = GuestNameForm(request.POST or None, initial={"nickname": user.nickname if user else ""})
    form.fields["nickname"].widget.attrs["autofocus"] = not (user or form.is_bound)
    refusal = None
    try:
        if form.is_valid():
            return _come_in(request, room, form.cleaned_data["nickname"])
        if user and not form.is_bound:
            door.require_free_name(room, user, user.nickname)
    except Refused as error:
        refusal = error
    context: dict[str, Any] = {"room": room, "form": form, "press": new_token(), "reason": refusal}
    if isinstance(refusal, door.NameTaken) and refusal.room == room:
        context |= {"holder": refusal.holder, "claim": None if form.is_bound else claim}
    context["obstacle"] = door.obstacle_for(room, None) or (
        "" if room.admits_guests else door.AccountNeeded(room)
    )
    status = refusal.status if refusal and form.is_bound else 200
    return render(request, "rooms/guest_name.html", context, status=status)


def _come_in(request: Request, room: Room, nickname: str) -> HttpResponse:
    with guest_called(request, nickname) as guest:
        try:
            rooms.join(room, guest)
        except door.NameTaken as taken:
            if request.POST.get("do") != "claim":
                raise
            seat_claims.make(room, guest, taken.holder)
            return redirect("guest_name", room.code)
        if request.user.is_authenticated:
            seat_claims.withdraw(room, guest)
    intents.forget(request)
    return redirect(room)


@name_required
@require_POST
def judge_claim(request: Request, code: str) -> HttpResponse:
    user = signed_in(request)
    room = codes.find(code, user)
    with telling_refusals(request):
        seat_claims.judge(
            room, user, whole_number(request.POST.get("claim")), request.POST.get("do") == "grant"
        )
    return go_back(request, room)


@never_cache
@name_required
def guest_settings(request: Request) -> HttpResponse:
    guest = signed_in(request)
    if not guest.is_guest:
        return redirect("account_settings")
    form = GuestNameForm(request.POST or None, initial={"nickname": guest.nickname})
    if form.is_valid():
        try:
            rename(guest, form.cleaned_data["nickname"])
        except door.NameTaken as taken:
            form.add_error("nickname", str(taken))
        else:
            messages.success(request, _("Your nickname is saved."))
            return redirect("guest_settings")
    return render(request, "account/guest.html", {"form": form})
