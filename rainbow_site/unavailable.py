"""What a request is told when a store is down, hung or full."""

import logging
import sqlite3
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults
from redis import RedisError

POSTGRESQL_FULL = "53100"

logger = logging.getLogger(__name__)


class StoreFaultMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return store_fault(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """For a fault outside the view, as when the session is read."""
    return store_fault(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that cannot be saved for one that was deleted."""
    return store_fault(request, exception) or defaults.bad_request(request, exception)


def store_fault(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """None unless the error began in a store."""
    while error and not isinstance(error, (OperationalError, InterfaceError, RedisError)):
        error = error.__context__
    if error is None:
        return None
    if _is_full_disk(error.__cause__):
        logger.error("The disk is full, so nothing can be saved.")
        reason = _("The site’s disk is full, so nothing can be saved. Games wait until its host makes room.")
    else:
        logger.error("A store did not answer (%s).", type(error).__name__)
        reason = _("The site cannot reach its storage just now. Games wait until it can.")
    if getattr(request, "htmx", False):
        return HttpResponse(reason, "text/plain; charset=utf-8", status=503)
    # Without the request, whose session and player are in the store.
    return HttpResponse(render_to_string("503.html", {"reason": reason}), status=503)


def _is_full_disk(cause: BaseException | None) -> bool:
    codes = (getattr(cause, "sqlstate", None), getattr(cause, "sqlite_errorcode", None))
    return POSTGRESQL_FULL in codes or sqlite3.SQLITE_FULL in codes
