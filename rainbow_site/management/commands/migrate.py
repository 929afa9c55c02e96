from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from rainbow_site import storage


class Command(migrate.Command):
    """Django's migrate, which first backs up an embedded database that it may change."""

    def handle(self, *args: Any, **options: Any) -> None:
        storage.check_not_newer()
        writes = settings.EMBEDDED and not (options["plan"] or options["check_unapplied"])
        in_use = writes and storage.database_file().exists() and connection.introspection.table_names()
        if in_use and (options["migration_name"] or storage.has_pending_migrations()):
            backup = storage.backup_path("before-migration")
            storage.copy_database(storage.database_file(), backup)
            self.stdout.write(f"Backed up the database to {backup}")
        super().handle(*args, **options)
