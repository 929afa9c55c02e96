"""Lets a crowd through the password pages a few at a time, so that the tables do not feel it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.refusals import TooFast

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


def queued(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def in_turn(request: HttpRequest) -> HttpResponse:
        with turn_at(posting) if request.method == "POST" else nullcontext():
            return view(request)

    return in_turn
