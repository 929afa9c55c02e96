"""Runs sockets' database work on a few threads that keep their connections.

Channels' own helper puts all of it on one thread, and reconnects around every call.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.utils import translation

from games.store.database import reconnecting

R = TypeVar("R")

# SQLite has one writer, and a second thread would only sleep on its lock.
_threads = [ThreadPoolExecutor(1, thread_name_prefix="sockets") for _ in range(1 if settings.EMBEDDED else 4)]
_jobs = [0] * len(_threads)


async def in_database(work: Callable[..., R], *args: Any, language: str = "en") -> R:
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[R] = loop.create_future()

    def settle(report: Callable[[Any], None], value: object) -> None:
        _jobs[chosen] -= 1
        if not outcome.cancelled():
            report(value)

    def run() -> None:
        # Not `run_in_executor`, whose two chained futures cost as much as the rules do.
        try:
            if translation.get_language() != language:
                translation.activate(language)
            loop.call_soon_threadsafe(settle, outcome.set_result, reconnecting(work, *args))
        except Exception as error:
            loop.call_soon_threadsafe(settle, outcome.set_exception, error)

    # The first that is free. A pool would take turns, and find every thread and connection cold.
    chosen = _jobs.index(min(_jobs))
    _jobs[chosen] += 1
    _threads[chosen].submit(run)
    return await outcome
