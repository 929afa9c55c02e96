"""What `transfer` needs of Django's database layer, which offers it only to its own commands."""

from collections.abc import Sequence
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, connections
from django.db.models import Model


def add_sqlite_database(alias: str, file: Path) -> None:
    """Its file is known only after the settings have been read."""
    source = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[alias] = connections.configure_settings(source)["default"]


def empty_tables(models: Sequence[type[Model]]) -> None:
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models]))


def insert_as_stored(model: type[Model], rows: Sequence[Model]) -> None:
    """`bulk_create` would give `auto_now` fields new times."""
    model._base_manager._insert(rows, fields=model._meta.concrete_fields, raw=True)  # type: ignore[attr-defined]


def reset_sequences(models: Sequence[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)
