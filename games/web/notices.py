"""The notices and the friend-request badge, which every page keeps up to date."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import friends
from accounts.guests import name_required
from accounts.models import User
from accounts.visitors import signed_in
from games.lobby import invites
from games.lobby.notices import notices_for
from games.web.helpers import go_back


def context(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User) or not user.nickname:
        return {}
    return {
        "site_admits_guests": settings.GUESTS,
        "notices": SimpleLazyObject(lambda: notices_for(user)),
        "friend_requests": 0 if user.is_guest else lambda: friends.requests_to(user).count(),
    }


@never_cache
@name_required
def listing(request: HttpRequest) -> HttpResponse:
    """`here` is the path of the page that asks, which needs no notice about itself."""
    return render(request, "parts/notices.html", {"here": request.GET.get("here", ""), "with_badge": True})


@name_required
@require_POST
def decline(request: HttpRequest, invite_id: int) -> HttpResponse:
    if invite := invites.open_to(signed_in(request)).filter(pk=invite_id).first():
        invites.dismiss(invite.room, invite.recipient_id)
    return go_back(request, "home")
