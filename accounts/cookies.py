"""Keeps our cookies apart from another Django site's, and honours those that release 1.1 left in browsers."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

FORMER_SESSION, FORMER_CSRF, FORMER_LANGUAGE = "sessionid", "csrftoken", "django_language"


class _MessageCookie(CookieStorage):
    cookie_name = "rainbow_messages"


class OwnMessages(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """A key under the former name may be another site's. It then opens nothing here."""
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(FORMER_SESSION)


class FormerCookiesMiddleware(MiddlewareMixin):
    """Reads the former names until a browser has ours. It never writes or deletes them."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        if settings.SESSION_COOKIE_NAME not in cookies and FORMER_SESSION in cookies:
            request.META[FORMER_SESSION] = cookies[settings.SESSION_COOKIE_NAME] = cookies[FORMER_SESSION]
        for ours, former in (
            (settings.CSRF_COOKIE_NAME, FORMER_CSRF),
            (settings.LANGUAGE_COOKIE_NAME, FORMER_LANGUAGE),
        ):
            if former in cookies:
                cookies.setdefault(ours, cookies[former])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        key, name = request.META.get(FORMER_SESSION), settings.SESSION_COOKIE_NAME
        if key and name not in response.cookies and response.status_code < 500 and SessionStore().exists(key):
            response.set_cookie(
                name,
                key,
                settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
            patch_vary_headers(response, ["Cookie"])
        return response
