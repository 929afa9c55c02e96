from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rainbow_site import storage


class Command(BaseCommand):
    help = "Copy the embedded database. Safe while games run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: a dated file in the data folder")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        database = storage.database_file()
        target = file or storage.backup_path("backup")
        if target.is_dir():
            target /= storage.backup_path("backup").name
        if target.exists():
            raise CommandError(f"{target} exists already. Choose another name.")
        if not database.exists():
            raise CommandError(f"there is no database at {database} yet.")
        storage.copy_database(database, target)
        self.stdout.write(str(target))
