"""A room's addresses, as other devices must be given them."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import google
from games.models import Room
from games.web.helpers import shareable_url

# Holds the one of this machine's addresses that was chosen on a shared screen.
CHOSEN_ADDRESS = "rainbow_address"


def way_in(request: HttpRequest, room: Room) -> dict[str, Any]:
    link = _for_other_devices(request, room.get_absolute_url())
    return {
        "link": link,
        "address": link.partition("://")[2].rstrip("/"),
        "qr": _qr_code(google.for_chats(link), _("QR code of the link")),
        "is_unreachable": _is_this_machine(link),
        "remedy": "" if settings.IN_CONTAINER else f"{settings.COMMAND} serve --lan",
        "other_addresses": [url for url in _lan_urls() if not link.startswith(f"{url}/")],
    }


@lru_cache(maxsize=256)
def _qr_code(link: str, title: str) -> SafeString:
    return SafeString(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=2, title=title))


def screen_link(request: HttpRequest, room: Room) -> str:
    return room.screen_token and _for_other_devices(request, reverse("screen", args=[room.screen_token]))


def choose_address(response: HttpResponse, url: str) -> None:
    if url in _lan_urls():
        response.set_cookie(CHOSEN_ADDRESS, url, httponly=True, samesite="Lax")


def _lan_urls() -> list[str]:
    return [settings.LAN_URL, *settings.OTHER_LAN_URLS] if settings.OTHER_LAN_URLS else []


def _for_other_devices(request: HttpRequest, path: str) -> str:
    if (chosen := request.COOKIES.get(CHOSEN_ADDRESS, "")) in _lan_urls():
        return chosen + path
    if settings.LAN_URL and _is_this_machine(request.build_absolute_uri("/")):
        return str(settings.LAN_URL) + path
    return shareable_url(request, path)


def _is_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
