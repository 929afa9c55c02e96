"""Shows dates in the zone that the browser gave (static/js/zone.js). Without one they are in UTC."""

from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

COOKIE = "zone"

_zones = cache(available_timezones)


def players_zone(request: HttpRequest) -> str | None:
    name = unquote(request.COOKIES.get(COOKIE, ""))
    return name if name and name in _zones() else None


class TimeZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = players_zone(request)
        # Moderators in different places must read the same times.
        if not zone or request.path.startswith(reverse("admin:index")):
            return self.get_response(request)
        with timezone.override(zone):
            return self.get_response(request)
