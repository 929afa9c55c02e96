from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from accounts.models import User
from games.models import Match
from rainbow_site import runtime, storage

SOURCE = "embedded"
BATCH = 2000


class Command(BaseCommand):
    help = "Copy an embedded database, whole, into the empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: the one in the data folder")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("set DATABASE_URL and REDIS_URL first: they name where the data goes.")
        file = file or settings.DATA_DIR / "rainbow.sqlite3"
        storage.check_not_empty(file)
        storage.check_backup(file)
        runtime.check_stores()
        call_command("migrate", verbosity=0)
        if User.objects.exists() or Match.objects.exists():
            raise CommandError("the PostgreSQL database already has players or games. Use an empty one.")
        with storage.exclusive_use(file.parent), TemporaryDirectory() as folder:
            # A copy is migrated, so the original stays as it was.
            copy = Path(folder) / file.name
            storage.copy_database(file, copy)
            source = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}}
            connections.settings[SOURCE] = connections.configure_settings(source)["default"]
            call_command("migrate", database=SOURCE, verbosity=0)
            _copy_tables(apps.get_models(include_auto_created=True))
            connections[SOURCE].close()
        self.stdout.write(f"Copied {Match.objects.count():,} games and {User.objects.count():,} players.")


@transaction.atomic
def _copy_tables(models: list[type[Model]]) -> None:
    # Migrating made permissions and groups, under keys that may differ from the source's.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models]))
    for model in models:
        rows = model._base_manager.using(SOURCE).iterator(BATCH)
        # Raw, so that auto_now fields keep their stored times.
        while batch := list(islice(rows, BATCH)):
            model._base_manager._insert(batch, fields=model._meta.concrete_fields, raw=True)  # type: ignore[attr-defined]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
