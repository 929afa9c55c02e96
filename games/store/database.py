"""Database access from long-lived threads, which outlive the database's own restarts."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection, connections, transaction
from django.db.models import Model

P = ParamSpec("P")
R = TypeVar("R")

UNREACHABLE = (OperationalError, InterfaceError)


def reconnecting(work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Keeps the thread's connection, and tries once more on a new one if it has died.

    Trying again is safe because a move names its prompt, so it cannot be applied twice.
    """
    try:
        return work(*args, **kwargs)
    except UNREACHABLE:
        _drop_dead_connections()
    try:
        return work(*args, **kwargs)
    except UNREACHABLE:
        _drop_dead_connections()
        raise


def _drop_dead_connections() -> None:
    with suppress(Error):
        connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


@contextmanager
def prepared_cursor() -> Iterator[Any]:
    """For the statements of every move or second, which PostgreSQL then plans only once."""
    database = connections["default"]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            yield cursor
        return
    database.ensure_connection()
    with database.wrap_database_errors:
        yield _cursor_of(database.connection)


@lru_cache(maxsize=16)
def _cursor_of(raw: Any) -> Any:
    """A cursor that runs its last statement again keeps the adapters that it found for it."""
    import psycopg  # which an embedded site's machine may be unable to load

    return psycopg.Cursor(raw)


def by_key(model: type[Model], keys: Collection[object], selected: str, *values: object) -> dict[Any, Any]:
    """What an SQL expression gives for each of these rows. The ORM spends milliseconds on a long `IN`."""
    key, kind = model._meta.pk.column, model._meta.pk.db_type(connection)
    listed = "json_each(%s)" if settings.EMBEDDED else "json_array_elements_text(%s::json)"
    with prepared_cursor() as cursor:
        cursor.execute(
            f"SELECT {key}, {selected} FROM {model._meta.db_table} "
            f"WHERE {key} IN (SELECT CAST(value AS {kind}) FROM {listed})",
            [*values, json.dumps(list(keys))],
        )
        return dict(cursor.fetchall())


@contextmanager
def consistent_read() -> Iterator[None]:
    """Reads one moment of the database, without holding up the games being played."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not `atomic`, which takes SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def as_seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def as_stored(seconds: float) -> Any:
    """As Django's ORM stores it."""
    moment = datetime.fromtimestamp(seconds, UTC)
    return str(moment.replace(tzinfo=None)) if settings.EMBEDDED else moment
