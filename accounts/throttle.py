"""Rate limits, shared between processes through Redis when there is one."""

import threading
import time
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from accounts.refusals import TooFast

UNCOUNTED, UNCOUNTED_WINDOW = 10, 10

_rate = cache(parse)
_unreachable = threading.Event()


def spend(action: str, who: str) -> None:
    """Counts one action, and refuses it if that is too many."""
    _enforce(action, who, counts=True)


def spend_shared(action: str, who: str, address: str) -> None:
    """What one person is refused costs their address nothing, so they cannot shut their classmates out."""
    spend(action, who)
    spend(f"{action} by address", address)


def spend_frequent(action: str, who: str) -> None:
    """Like `spend`, but a process lets the first few of each window pass uncounted, to spare Redis."""
    hits = _recent_hits(int(time.monotonic() // UNCOUNTED_WINDOW))
    hits[action, who] += 1
    if hits[action, who] > UNCOUNTED:
        spend(action, who)


@lru_cache(maxsize=1)
def _recent_hits(window: int) -> Counter[tuple[str, str]]:
    return Counter()


def address_key(address: str) -> str:
    """Stands for an address where it must be stored."""
    return salted_hmac("address", address, algorithm="sha256").hexdigest()[:24]


def require_allowance(action: str, who: str) -> None:
    _enforce(action, who, counts=False)


@cache
def limiter() -> FixedWindowRateLimiter:
    timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1} if settings.REDIS_URL else {}
    storage = storage_from_string(settings.REDIS_URL or "memory://", wrap_exceptions=True, **timeouts)
    return FixedWindowRateLimiter(storage)


def check_store() -> None:
    """Until Redis answers again, limits lapse without asking it."""
    (_unreachable.clear if limiter().storage.check() else _unreachable.set)()


def store_is_away() -> bool:
    return _unreachable.is_set()


def start_afresh() -> None:
    with suppress(StorageError):
        limiter().storage.reset()


def _enforce(action: str, who: str, counts: bool) -> None:
    if store_is_away():
        return
    check = limiter().hit if counts else limiter().test
    try:
        allowed = check(_rate(settings.RATE_LIMITS[action]), action, who)
    except StorageError:
        return  # Games go on while Redis is down.
    if not allowed:
        raise TooFast(_("That is too many in a short time. Wait a moment, then try again."))
