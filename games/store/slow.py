"""Slow work that gives way to the tables: for the interpreter, and for the database's write lock."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import BoundedSemaphore, Event, Lock
from typing import Generic, TypeVar

from django.db import connection, transaction
from django.utils.translation import gettext as _

from accounts.refusals import TooFast

T = TypeVar("T")

SLICE_SECONDS = 0.002
# A longer stretch was spent waiting for the database, or frozen, and earns no longer a rest.
LONGEST_STRETCH = 0.1


MOST_AT_ONCE = 100  # of slow pages that a process makes or waits for

# Set once nobody wants the answer to the request that is being worked on.
visitor_has_gone: ContextVar[Event | None] = ContextVar("visitor_has_gone", default=None)
_places = BoundedSemaphore(MOST_AT_ONCE)


class Unwanted(BaseException):
    """Ends slow work whose visitor has gone. Like a cancellation, it is no error to handle."""


def _stop_if_unwanted() -> None:
    if (gone := visitor_has_gone.get()) and gone.is_set():
        raise Unwanted


class _Turns:
    """All slow work in a process takes turns, and after each turn leaves as long again to everything else."""

    def __init__(self) -> None:
        self._lock, self._booked_until = Lock(), 0.0

    def wait(self, worked: float) -> None:
        with self._lock:
            now = time.perf_counter()
            turn = max(now, self._booked_until) + worked
            self._booked_until = turn + SLICE_SECONDS
        time.sleep(turn - now)


_TURNS = _Turns()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Wraps a long loop. Never use it while holding a lock.

    A move lets go of the GIL dozens of times, and a busy thread would keep it for 5 ms at each.
    """
    since = time.perf_counter()
    for item in items:
        yield item
        if (worked := time.perf_counter() - since) >= SLICE_SECONDS:
            _stop_if_unwanted()
            _TURNS.wait(min(worked, LONGEST_STRETCH))
            since = time.perf_counter()


class LongList(list[T]):
    """For a template's loop, which would use up a generator before it drew anything."""

    def __iter__(self) -> Iterator[T]:
        return giving_way(super().__iter__())


@contextmanager
def short_write() -> Iterator[None]:
    """One transaction of many.

    SQLite has no queue. A waiting writer sleeps for about as long as it has waited, so the pause is longer.
    """
    with transaction.atomic():
        since = time.perf_counter()
        yield
    time.sleep(SLICE_SECONDS + 1.5 * min(time.perf_counter() - since, LONGEST_STRETCH))


def release_connection() -> None:
    """Gives it back to the pool, which the tables share. The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()


class Shared(Generic[T]):
    """Makes each value once, however many ask at a time, and keeps the last used up to a total weight."""

    def __init__(self, capacity: int, weigh: Callable[[T], int]) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._lock = Lock()
        self._kept = OrderedDict[Hashable, T]()
        self._making: dict[Hashable, Future[T]] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """A failure reaches all who waited for it, and is not kept."""
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        if not _places.acquire(blocking=False):
            raise TooFast(_("The site is busy with other replays. Wait a moment, then try again."))
        try:
            while True:
                # If the one who was making it has gone, another takes over.
                with suppress(Unwanted):
                    return self._make_or_wait(key, make)
                _stop_if_unwanted()
        finally:
            _places.release()

    def _make_or_wait(self, key: Hashable, make: Callable[[], T]) -> T:
        mine = Future[T]()
        with self._lock:
            if key in self._kept:
                return self._kept[key]
            making = self._making.setdefault(key, mine)
        if making is not mine:
            release_connection()
            while not wait([making], LONGEST_STRETCH).done:
                _stop_if_unwanted()
            return making.result()
        try:
            value = make()
            self._keep(key, value)
        except BaseException as error:
            mine.set_exception(error)
            raise
        else:
            mine.set_result(value)
            return value
        finally:
            with self._lock:
                del self._making[key]

    def _keep(self, key: Hashable, value: T) -> None:
        with self._lock:
            self._kept[key] = value
            weight = sum(map(self._weigh, self._kept.values()))
            while weight > self._capacity and len(self._kept) > 1:
                weight -= self._weigh(self._kept.popitem(last=False)[1])
