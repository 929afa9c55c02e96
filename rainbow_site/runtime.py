"""Runs Daphne, the Celery worker and beat: apart in production, or together in one process."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import redis
from celery.beat import Service
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.urls import reverse
from django.utils.module_loading import import_string

from rainbow_site import static_files, storage
from rainbow_site.celery import app
from rainbow_site.compat.celery_runtime import SleepingScheduler, ask_worker_to_stop

WORKER_THREADS = 4
MAX_SOCKET_MESSAGE = 256 * 1024


def check_stores() -> None:
    import psycopg  # which an embedded site's machine may be unable to load

    try:
        # Not through the pool, which would retry and then report only a time-out.
        psycopg.connect(**connection.get_connection_params()).close()
    except Exception as error:
        sys.exit(f"rainbow: cannot use DATABASE_URL: {_first_line(error)}")
    try:
        redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3).ping()
    except (redis.RedisError, ValueError) as error:
        sys.exit(f"rainbow: cannot use REDIS_URL: {_first_line(error)}")


def check_migrated() -> None:
    try:
        storage.check_not_newer()
    except CommandError as error:
        sys.exit(f"rainbow: {error}")
    if storage.has_pending_migrations():
        sys.exit(f"rainbow: the database is not up to date. Run `{settings.COMMAND} migrate` first.")
    connection.close()


def run_web(listeners: list[socket.socket], on_ready: Callable[[], None]) -> None:
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    # Late, as it installs Twisted's reactor on a loop of the policy above.
    from rainbow_site.compat import daphne_server

    port = listeners[0].getsockname()[1]
    # Production needs no data folder. Where there is one, it is safer from the system's clean-ups.
    with_data = not settings.EMBEDDED and os.access(settings.DATA_DIR, os.W_OK)
    scratch = TemporaryDirectory(prefix="rainbow-", dir=settings.DATA_DIR if with_data else None)
    if not settings.DEBUG:
        folder = (settings.DATA_DIR if settings.EMBEDDED else Path(scratch.name)) / "rainbow-prepared-static"
        settings.STATICFILES_DIRS = [static_files.prepare(settings.STATICFILES_DIRS[0], folder)]
    application = import_string(settings.ASGI_APPLICATION)
    reverse("home")  # loads every view now, not during the first request
    import_string("accounts.checks.log_lockouts")()
    connection.close()
    freeze_heap()
    daphne_server.run(
        application,
        listeners,
        on_listening=on_ready,
        on_running=lambda: import_string("games.sockets.background.ensure_running")(port),
        websocket_timeout=-1,
        websocket_max_message_size=MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE,
    )


def run_worker() -> None:
    worker = _worker()
    freeze_heap()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: ask_worker_to_stop())
    worker.start()


def run_beat() -> None:
    Service(app, scheduler_cls=SleepingScheduler).start()


def run_everything(listeners: list[socket.socket], on_ready: Callable[[], None]) -> None:
    if not settings.EMBEDDED:
        check_stores()
    try:
        with storage.serving() if settings.EMBEDDED else nullcontext():
            storage.check_not_newer()
            if storage.has_pending_migrations():
                call_command("migrate", verbosity=0)
            worker = threading.Thread(target=_worker().start, name="worker", daemon=True)
            worker.start()
            threading.Thread(target=run_beat, name="beat", daemon=True).start()
            try:
                run_web(listeners, on_ready)
            finally:
                ask_worker_to_stop()
                worker.join(timeout=5)
    except CommandError as error:
        sys.exit(f"rainbow: {error}")
    except DatabaseError as error:
        sys.exit(f"rainbow: cannot use the database {connection.settings_dict['NAME']}: {_first_line(error)}")


def _worker() -> Any:
    return app.WorkController(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )


def freeze_heap() -> None:
    """Keeps the collector from rescanning Django's long-lived objects in the middle of a move."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
