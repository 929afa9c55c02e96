"""Sends to Redis from a thread of its own, in order, so that a move never waits for Redis."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

# By then the sweep, or a web process's own check, has made up for it.
STALE_SECONDS = 2

logger = logging.getLogger(__name__)
_sender = ThreadPoolExecutor(1, thread_name_prefix="outbox")


def send(deliver: Callable[..., object], *args: Any) -> None:
    _sender.submit(_attempt, time.monotonic(), deliver, args)


def _attempt(queued_at: float, deliver: Callable[..., object], args: tuple[Any, ...]) -> None:
    try:
        if time.monotonic() - queued_at < STALE_SECONDS:
            deliver(*args)
    except Exception as error:
        logger.warning("A push or a timer was lost, and will be made up for (%s).", type(error).__name__)
