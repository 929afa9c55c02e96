"""What the views share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts import guests, throttle
from accounts.refusals import Refused, TooFast
from accounts.visitors import address_of, browser_of, named_user, signed_in, spend, user_id_of
from games.lobby import codes
from games.models import Room
from games.play import reactions
from games.store.table import AnyTable


class Request(HttpRequest):
    htmx: HtmxDetails


def go_to(request: Request, target: Any, *args: Any) -> HttpResponse:
    """A redirect that takes the whole page along, even when only a part of it asked."""
    if request.htmx:
        return HttpResponseClientRedirect(resolve_url(target, *args))
    return redirect(target, *args)


def go_back(request: HttpRequest, fallback: Any) -> HttpResponse:
    origin = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(origin, request.get_host())
    return HttpResponseRedirect(origin) if is_ours else redirect(fallback)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal on the next page."""
    try:
        yield
    except TooFast:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))


def shareable_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def find_room(request: HttpRequest, typed: str) -> Room:
    if user := named_user(request):
        return codes.find(typed, user)
    return codes.find_for_stranger(typed, browser_of(request), address_of(request))


def room_of_table(table: AnyTable) -> Room:
    if not table.room_id:
        raise Refused(_("This room has finished."))
    return get_object_or_404(Room, pk=table.room_id)


def count_new_game(request: HttpRequest) -> None:
    spend(request, "new game")


def new_games_player(request: HttpRequest) -> int:
    """Counts a new game, and makes a guest of someone who has never played."""
    if request.user.is_authenticated:
        count_new_game(request)
    else:
        throttle.spend("new game by address", throttle.address_key(address_of(request)))
        press = idempotency_key_of(request)
        guests.sign_in(
            request, guests.create("", address_of(request), press and f"{press} {browser_of(request)}")
        )
        throttle.spend("new game", browser_of(request))
    return signed_in(request).pk


def with_reactions(request: HttpRequest, table: AnyTable, response: HttpResponse) -> HttpResponse:
    """A page that polls gets these in a header, as its answer is mostly a 204."""
    if table.online and (recent := reactions.recent(table.id, user_id_of(request))):
        response["Reactions"] = json.dumps(recent)
    return response


def whole_number(text: str | None, default: int = 0) -> int:
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) < 10 else default


def idempotency_key_of(request: HttpRequest) -> str:
    """The token that a page puts on its buttons, so that a second press can be told from a new one."""
    return "".join(filter(str.isalnum, request.POST.get("press", "")))[:24]
