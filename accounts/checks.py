"""Tells the host when the sign-in settings shut people out."""

import logging
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import DatabaseError

from accounts import google

logger = logging.getLogger(__name__)


def check_lockouts(**kwargs: Any) -> list[checks.CheckMessage]:
    if not settings.SOCIALACCOUNT_ONLY:
        return []
    try:
        # Staff keep their passwords at /admin/.
        count = google.unconnected().filter(is_staff=False).count()
    except DatabaseError:
        return []  # Checks also run before the first migration.
    if not count:
        return []
    fate = (
        "To sign in, each must continue with Google and then give their password once."
        if settings.PASSWORD_CONNECTS_GOOGLE
        else "RAINBOW_PASSWORD_LOGIN is off, so they are locked out once they are signed out."
    )
    return [
        checks.Warning(
            f"Password accounts that have not connected Google: {count}. {fate}",
            hint=f"`{settings.COMMAND} unconnected` lists them. "
            "RAINBOW_PASSWORD_LOGIN=on keeps their passwords working.",
            id="accounts.W001",
        )
    ]


def log_lockouts() -> None:
    """For the servers, which run no system checks."""
    for warning in check_lockouts():
        logger.warning("%s %s", warning.msg, warning.hint)
