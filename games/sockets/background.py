"""A web process's background duties: its pulse, making up for lost pushes, who is online, and its memory."""

import asyncio
import gc
import logging
import socket
import threading
from collections.abc import Awaitable, Callable
from itertools import count

from django.conf import settings
from django.db.models import Q
from django.utils import timezone, translation

from accounts import throttle
from accounts.models import User
from games.catalog import GAMES
from games.models import Match
from games.play import outages
from games.sockets import sessions
from games.sockets.page import OPEN, PageSocket
from games.sockets.table import TableSocket
from games.sockets.threads import in_database
from games.store.database import by_key

# Twice for each box of Multi-Match, which turns only if its page was served since the last.
PULSE_SECONDS = 0.45
SESSION_CHECK_SECONDS = 3
ROLL_CALL_SECONDS = 20
FEW_SOCKETS = 50
MOST_YOUNG_COLLECTIONS = 3600  # between full ones, which they keep Python from starting

logger = logging.getLogger(__name__)
_duties: list[asyncio.Task[None]] = []


def ensure_running(port: int = 0) -> None:
    """The port keeps a process's pulse under one name across restarts."""
    if _duties:
        return
    loop = asyncio.get_running_loop()
    name, starts = "embedded" if settings.EMBEDDED else f"{socket.gethostname()}:{port}", count()
    _duties.extend(
        loop.create_task(_every(seconds, duty))
        for seconds, duty in (
            (1, lambda: asyncio.to_thread(throttle.check_store)),
            (PULSE_SECONDS, lambda: _pulse(name, just_started=next(starts) == 0)),
            (settings.CATCH_UP_SECONDS, _catch_up),
            (SESSION_CHECK_SECONDS, _check_sessions),
            (ROLL_CALL_SECONDS, _roll_call),
            (1, _collect_young_garbage),
            (ROLL_CALL_SECONDS, _free_closed_sockets),
        )
    )
    for game in GAMES.values():
        threading.Thread(target=game.warm_up, daemon=True).start()


async def _every(seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await duty()
        except Exception as error:
            logger.warning("A background duty failed, and will run again (%s).", type(error).__name__)
        await asyncio.sleep(seconds)


async def _pulse(name: str, just_started: bool) -> None:
    seats = {page.timed_seat for page in OPEN if isinstance(page, TableSocket) and page.timed_seat}
    await in_database(outages.note_web, name, just_started or throttle.store_is_away(), seats)


async def _catch_up() -> None:
    watching = [page for page in OPEN if isinstance(page, TableSocket) and not page.table.ended]
    if not watching:
        return
    revisions = await in_database(by_key, Match, {page.table.id for page in watching}, "revision")
    # Pushes that are merely on their way arrive in this time.
    await asyncio.sleep(0.25)
    for page in watching:
        if page in OPEN and page.shown_revision < revisions.get(page.table.id, 0):
            with translation.override(page.language):
                await page.catch_up()


async def _check_sessions() -> None:
    if pages := [page for page in OPEN if page.session_key]:
        for page in await in_database(sessions.lapsed, pages):
            if page in OPEN:
                await page.access_changed()


async def _roll_call() -> None:
    pages = list(OPEN)
    for page in pages:
        await page.send_heartbeat()
    online = {page.user_id for page in pages if page.user_id}
    playing = {
        page.user_id
        for page in pages
        if isinstance(page, TableSocket) and not page.table.ended and page.table.seat_of(page.user_id)
    }
    barred = await in_database(_note_presence, online, online & playing) if online else set()
    for page in pages:
        if page.user_id in barred and page in OPEN:
            await page.access_changed()


async def _collect_young_garbage() -> None:
    """Left to itself, the collector waits for the heap to grow, and then has minutes of objects to scan."""
    gc.collect(1)


async def _free_closed_sockets() -> None:
    """Daphne leaves each in a cycle that only a full collection frees. Its pause grows with the open ones."""
    overdue = gc.get_count()[2] >= MOST_YOUNG_COLLECTIONS
    if overdue or PageSocket.closed_lately >= max(len(OPEN) // 2, FEW_SOCKETS):
        PageSocket.closed_lately = 0
        gc.collect()


def _note_presence(online: set[int], playing: set[int]) -> set[int]:
    """Returns those who have lost their right to a socket, in case that push was lost."""
    now = timezone.now()
    User.objects.filter(pk__in=online - playing).update(seen_at=now, closed_at=None)
    User.objects.filter(pk__in=playing).update(seen_at=now, closed_at=None, played_at=now)
    barred = User.objects.filter(Q(is_active=False) | Q(suspended_until__gt=now), pk__in=online)
    return set(barred.values_list("pk", flat=True))
