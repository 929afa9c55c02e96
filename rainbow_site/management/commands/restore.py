from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from rainbow_site import storage


class Command(BaseCommand):
    help = "Put a backup in place of the embedded database. The site must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        old = storage.restore(file)
        self.stdout.write(f"Restored {file}." + (f" The database it replaced is at {old}." if old else ""))
