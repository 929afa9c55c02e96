from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections, transaction
from django.db.models import Model, QuerySet

from accounts.models import User
from games.models import Match
from rainbow_site import runtime, storage
from rainbow_site.compat import django_databases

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
            django_databases.add_sqlite_database(SOURCE, copy)
            call_command("migrate", database=SOURCE, verbosity=0)
            _copy_tables(apps.get_models(include_auto_created=True))
            connections[SOURCE].close()
        self.stdout.write(f"Copied {Match.objects.count():,} games and {User.objects.count():,} players.")


@transaction.atomic
def _copy_tables(models: list[type[Model]]) -> None:
    # Migrating made permissions and groups, under keys that may differ from the source's.
    django_databases.empty_tables(models)
    for model in models:
        rows = QuerySet[Model](model).using(SOURCE).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            django_databases.insert_as_stored(model, batch)
    django_databases.reset_sequences(models)
