from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from accounts.refusals import Refused

SEEN_PRECISION = timedelta(seconds=30)
FOR_MACHINES = {"healthz", "metrics"}
OPEN_TO_THE_SUSPENDED = {"account_logout", "set_language", "export", "manifest", "privacy"}


class AccountGate(MiddlewareMixin):
    """Stops suspended players, notes who is online, and shows a refusal that no view has handled."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.resolver_match is None or request.resolver_match.route in FOR_MACHINES:
            return None
        user, now = request.user, timezone.now()
        if not isinstance(user, User):
            return None
        if user.is_suspended and request.resolver_match.url_name not in OPEN_TO_THE_SUSPENDED:
            return render(request, "account/suspended.html", status=403)
        # A closing page's last request may come just after its socket has gone.
        is_back = user.closed_at and now - user.closed_at > timedelta(seconds=1)
        if is_back or not user.seen_at or abs(now - user.seen_at) > SEEN_PRECISION:
            with suppress(OperationalError):  # pages can still be read when the disk is full
                User.objects.filter(pk=user.pk).update(seen_at=now, closed_at=None)
        if user.is_guest:
            request.guest = user  # type: ignore[attr-defined]
            if _is_for_accounts(request.resolver_match):
                request.user = AnonymousUser()
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return render(request, "refused.html", {"reason": str(exception)}, status=exception.status)
        return None


class PatientSessionMiddleware(SessionMiddleware):
    """Keeps the late answer to one tab's poll from spoiling the cookies that another is signing in with."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # Django deletes a cookie whose session is gone, and signing in replaces the session.
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        # A secret for forms that nobody sees would replace the one for the forms on screen.
        if settings.CSRF_COOKIE_NAME in response.cookies and _is_unseen_page(request, response):
            del response.cookies[settings.CSRF_COOKIE_NAME]
        return response


def _is_unseen_page(request: HttpRequest, response: HttpResponse) -> bool:
    """A script that asks for a part and gets a whole page throws it away, and reloads."""
    is_part = "HX-Request" in request.headers and not response.streaming
    return is_part and response.content.lstrip().startswith(b"<!DOCTYPE")


def _is_for_accounts(page: ResolverMatch) -> bool:
    """allauth must take a guest for a stranger, or it would skip signing in and offer to set a password."""
    is_allauths = page.func.__module__.startswith("allauth.") or page.view_name in (
        "claim_account",
        "admin:login",
    )
    return is_allauths and page.url_name != "account_logout"
