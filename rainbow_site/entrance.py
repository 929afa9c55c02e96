"""Turns away a request that cannot work, with a page that says why: its size, its address or its proxy."""

import logging
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.views import csrf

from games.rules.record import MAX_BYTES
from rainbow_site import body_limits

LONGEST_ADDRESS = 270
UNKNOWN_ADDRESS = (
    "Refused a request for %r, an address that this site does not know. "
    "If it is your tunnel or proxy, set RAINBOW_URL to it and restart."
)
NO_SCHEME = (
    "RAINBOW_URL is %r, but a request came with no X-Forwarded-Proto header, and was refused. "
    "Have the proxy set it."
)

logger = logging.getLogger(__name__)


class EntranceMiddleware(MiddlewareMixin):
    """Goes before SecurityMiddleware, which would redirect for ever when the proxy names no scheme."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > body_limits.limit_for(request.path):
            is_record = body_limits.takes_a_record(request.path)
            return _page(request, "too_large", 413, is_record=is_record, limit=MAX_BYTES // 2**20)
        # The pages below need their styles.
        if request.path.startswith(settings.STATIC_URL):
            return None
        try:
            request.get_host()
        except DisallowedHost:
            scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
            return _unknown_address(request, f"{scheme}://{request.headers.get('Host', '')}", 400)
        if _lacks_scheme(request):
            _tell_host(NO_SCHEME, settings.PUBLIC_URL)
            return _page(request, "no_scheme", 400, public_url=settings.PUBLIC_URL)
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A tunnel that rewrites Host shows its own name only in a form's Origin."""
    origin = request.headers.get("Origin", "null")
    from_our_page = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if reason == REASON_BAD_ORIGIN % origin and origin != "null" and from_our_page:
        return _unknown_address(request, origin, 403)
    return csrf.csrf_failure(request, reason)


def _lacks_scheme(request: HttpRequest) -> bool:
    if not settings.SECURE_SSL_REDIRECT or request.is_secure() or request.headers.get("X-Forwarded-Proto"):
        return False
    return request.path not in settings.PLAIN_HTTP_PATHS


def _unknown_address(request: HttpRequest, address: str, status: int) -> HttpResponse:
    address = address[:LONGEST_ADDRESS]
    _tell_host(UNKNOWN_ADDRESS, address)
    return _page(request, "unknown_address", status, address=address)


@lru_cache(maxsize=256)
def _tell_host(message: str, address: str) -> None:
    """Cached, so that each fault is logged once."""
    logger.warning(message, address)


def _page(request: HttpRequest, name: str, status: int, **context: Any) -> HttpResponse:
    """Drawn without a session or the database."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        html = render_to_string(f"entrance/{name}.html", context | {"LANGUAGE_CODE": language})
    response = HttpResponse(html, status=status)
    response["Content-Length"] = len(response.content)
    add_never_cache_headers(response)
    return response
