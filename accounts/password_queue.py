"""Lets a crowd through the password pages a few at a time, so that the tables do not feel it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.refusals import TooFast
from accounts.visitors import browser_of

MAX_WAIT_SECONDS = 60

# A hash takes a whole core.
hashing = threading.Semaphore(1)
# allauth counts an address's attempts under a lock, and answers 429 to whoever waits a second for it.
posting = threading.Semaphore(3)


@contextmanager
def turn_at(places: threading.Semaphore) -> Iterator[None]:
    """Waits with no database connection in hand."""
    if not connection.in_atomic_block:
        connection.close()  # back to the pool; the next query takes another
    if not places.acquire(timeout=MAX_WAIT_SECONDS):
        raise TooFast(_("Many people are signing in just now. Wait a moment, then try again."))
    try:
        yield
    finally:
        places.release()


def queued(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def in_turn(request: HttpRequest, **parts: str) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **parts)
        throttle.require_allowance("refused form", browser := browser_of(request))
        with turn_at(posting):
            response = view(request, **parts)
        if response.status_code == 200:  # allauth counts it against the whole address
            throttle.spend("refused form", browser)
        return response

    return in_turn
