"""Tells open pages what has changed, after the commit. A push may be lost, and never fails its caller."""

import asyncio
import logging
import threading
from collections.abc import Iterable
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.table import AnyTable, pack

QUEUE = "queue"
SEND_TIMEOUT = 3

logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.Lock()


def table_group(match_id: str) -> str:
    return f"table.{match_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def table_changed(table: AnyTable) -> None:
    _after_commit(
        table_group(table.id),
        {"type": "table.changed", "revision": table.revision, "slug": table.slug, "table": pack(table)},
    )


def announce(group: str, event: str, **detail: Any) -> None:
    """Raises a DOM event of this name on every page in the group."""
    _after_commit(group, {"type": "page.event", "frame": {"event": event, **detail}})


def announce_to(user_ids: Iterable[int], event: str) -> None:
    for user_id in user_ids:
        announce(user_group(user_id), event)


def recheck(group: str) -> None:
    """Makes each socket in the group ask again whether it may stay open."""
    _after_commit(group, {"type": "access.changed"})


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """A web process sends from its sockets' own loop, because the in-memory layer is not thread-safe."""
    global _loop
    _loop = loop


def _after_commit(group: str, message: dict[str, Any]) -> None:
    def send() -> None:
        asyncio.run_coroutine_threadsafe(_deliver(group, message), _sending_loop())

    transaction.on_commit(send, robust=True)


async def _deliver(group: str, message: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(SEND_TIMEOUT):
            await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.warning("A push was lost (%s).", type(error).__name__)


def _sending_loop() -> asyncio.AbstractEventLoop:
    """Other processes keep one loop, and so one Redis connection, for all their pushes."""
    global _loop
    with _starting:
        if _loop is None or _loop.is_closed():
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="push", daemon=True).start()
        return _loop
