"""Turns a hung server into one that is down.

A stopped server's kernel still takes packets, so no time-out of TCP's notices it. A limit on each statement
would, but could not tell it from a slow one. So a long wait only prompts a knock at the door.
"""

import logging
import socket
import threading
import time
from contextlib import closing, suppress
from selectors import EVENT_READ, DefaultSelector
from typing import Any, Self
from weakref import WeakSet

import psycopg
from psycopg.pq import TransactionStatus

LOOK_SECONDS = 0.5
KNOCK_SECONDS = 2  # the least that psycopg allows

logger = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self.server_is_hung = False
        self._connections: WeakSet[psycopg.Connection[Any]] = WeakSet()
        self._lock = threading.Lock()
        self._parameters: dict[str, Any] = {}

    def watch(self, connection: psycopg.Connection[Any]) -> None:
        with self._lock:
            self._connections.add(connection)

    def start(self, parameters: dict[str, Any]) -> None:
        with self._lock:
            if not self._parameters:
                threading.Thread(target=self._run, name="watchdog", daemon=True).start()
            self._parameters = parameters | {"connect_timeout": KNOCK_SECONDS}

    def _run(self) -> None:
        earlier: set[psycopg.Connection[Any]] = set()
        while True:
            time.sleep(LOOK_SECONDS)
            waiting = self._waiting()
            if self.server_is_hung or waiting & earlier:
                self._knock()
            earlier = waiting

    def _knock(self) -> None:
        was_hung, self.server_is_hung = self.server_is_hung, not self._answers()
        if not self.server_is_hung:
            return
        if not was_hung:
            logger.error("The database does not answer. Moves are refused until it does.")
        for connection in self._waiting():
            with (
                suppress(OSError, psycopg.Error),
                socket.socket(fileno=socket.dup(connection.fileno())) as line,
            ):
                line.shutdown(socket.SHUT_RDWR)

    def _answers(self) -> bool:
        """A pooler answers the login itself, so only a query shows that the server is there."""
        try:
            with closing(psycopg.connect(**self._parameters)) as line, DefaultSelector() as selector:
                line.pgconn.send_query(b"SELECT 1")
                selector.register(line.fileno(), EVENT_READ)
                return bool(selector.select(KNOCK_SECONDS))
        except psycopg.Error as error:
            return not isinstance(error, psycopg.errors.ConnectionTimeout)

    def _waiting(self) -> set[psycopg.Connection[Any]]:
        with self._lock:
            return {c for c in self._connections if c.pgconn.transaction_status == TransactionStatus.ACTIVE}


WATCHDOG = Watchdog()


class WatchedConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        WATCHDOG.watch(connection)
        return connection
