from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from accounts.refusals import Refused

SEEN_PRECISION = timedelta(seconds=30)
FOR_MACHINES = {"healthz", "metrics"}
OPEN_TO_THE_SUSPENDED = {"account_logout", "set_language", "export", "manifest"}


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
        if not user.seen_at or abs(now - user.seen_at) > SEEN_PRECISION:
            with suppress(OperationalError):  # pages can still be read when the disk is full
                User.objects.filter(pk=user.pk).update(seen_at=now)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return render(request, "refused.html", {"reason": str(exception)}, status=exception.status)
        return None
