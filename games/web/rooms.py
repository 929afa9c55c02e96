"""Making, joining and running a room."""

from contextlib import suppress
from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import friends
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import signed_in, visitor_of
from games.lobby import access, codes, invites, rooms
from games.models import Match, Result, Room
from games.web.helpers import count_new_game, go_to, is_partial, shareable_url, telling_refusals, whole_number
from games.web.options import RoomForm


@login_required
def create(request: HttpRequest) -> HttpResponse:
    """A GET arrives here after signing in, and is asked for one more press."""
    if request.method != "POST":
        return render(request, "rooms/new.html")
    count_new_game(request, visitor_of(request))
    return redirect(rooms.create(signed_in(request)))


def join(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    if not request.user.is_authenticated:
        code = codes.read_code(typed)[:20]
        return redirect_to_login(reverse("room", args=[code]) if code else request.path)
    if request.method != "POST":
        return render(request, "rooms/join.html")
    try:
        room = codes.find(typed, signed_in(request))
    except Refused as refusal:
        return render(request, "rooms/join.html", {"typed": typed, "reason": refusal}, status=refusal.status)
    # The room's own page says why, and offers watching where that is allowed.
    with suppress(Refused):
        rooms.join(room, signed_in(request))
    return redirect(room)


@never_cache
@login_required
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    user = signed_in(request)
    try:
        room = codes.find(code, user)
        rooms.require_welcome(room, user)
    except Refused:
        if is_partial(request):
            return go_to(request, escape_uri_path(request.path))
        raise
    if code != room.code:
        return redirect(room)
    match = rooms.live_match(room)
    inside = rooms.members_of(room).filter(user=user).exists()
    if match and match.seats.filter(user=user, removed=False).exists():
        return go_to(request, match)
    if inside:
        rooms.note_presence(room, user)
    role = "host" if inside and room.host_id == user.pk else "member" if inside else "visitor"
    if is_partial(request) and request.GET.get("role") != role:
        return go_to(request, room)
    context = _lobby(room, user, match) | {"role": role}
    if not inside:
        context["obstacle"] = _obstacle(room, user)
    if is_partial(request):
        return render(request, "rooms/live.html", context)
    link = shareable_url(request, room.get_absolute_url())
    qr = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=2, title=_("QR code of the link"))
    return render(
        request, "rooms/room.html", context | {"link": link, "qr": SafeString(qr), "form": RoomForm.of(room)}
    )


@login_required
@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    user, action = signed_in(request), request.POST.get("do", "configure")
    room = codes.find(code, user)
    if action == "leave":
        if rooms.members_of(room).filter(user=user).exists():
            rooms.leave(room, user)
        return redirect("home")
    if is_partial(request):
        return _save_settings_in_place(request, room, user)
    with telling_refusals(request):
        _do(request, action, room, user)
    return redirect(room)


def _do(request: HttpRequest, action: str, room: Room, user: User) -> None:
    other = whole_number(request.POST.get("user"))
    if action in ("configure", "start"):
        if "game" in request.POST and not (action == "start" and rooms.live_match(room)):
            _configure(request, room, user)
        if action == "start":
            count_new_game(request, visitor_of(request))
            rooms.start(room, user)
    elif action in ("lock", "unlock"):
        rooms.set_door(room, user, locked=action == "lock")
    elif action in ("allow-watching", "forbid-watching"):
        rooms.set_door(room, user, watchable=action == "allow-watching")
    elif action == "kick":
        rooms.kick(room, user, other)
    elif action == "invite":
        friend = get_object_or_404(User, pk=other)
        invites.send(room, user, friend)
        messages.success(request, _("%(name)s is invited.") % {"name": friend})
    else:
        raise Http404


def _configure(request: HttpRequest, room: Room, user: User) -> None:
    form = RoomForm(request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}")
    rooms.configure(room, user, **form.settings())


def _save_settings_in_place(request: HttpRequest, room: Room, user: User) -> HttpResponse:
    try:
        _configure(request, room, user)
    except Refused as refusal:
        return render(request, "rooms/problem.html", {"reason": refusal})
    return render(request, "rooms/problem.html")


def _lobby(room: Room, user: User, match: Match | None) -> dict[str, Any]:
    members = [member.user for member in rooms.members_of(room).select_related("user")]
    tally = (
        Result.objects.filter(match__room=room, user__deleted=False)
        .values("user", "user__nickname")
        .annotate(wins=Count("pk", filter=Q(won=True)), games=Count("pk"), total=Sum("points"))
    )
    return {
        "room": room,
        "match": match,
        "members": members,
        "empty_seats": range(room.seats - len(members)),
        "may_watch": match and access.may_watch(room, user),
        "tally": tally.order_by("-wins", "-total"),
        "invited": set(room.invites.filter(sender=user).values_list("recipient", flat=True)),
        "friends": [friend for friend in friends.circle_of(user).friends if friend not in members],
    }


def _obstacle(room: Room, user: User) -> str:
    try:
        rooms.require_place(room, user)
    except Refused as refusal:
        return str(refusal)
    return ""
