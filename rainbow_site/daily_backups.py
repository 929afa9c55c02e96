"""The embedded site's own backups: one for each day that it runs, and only the latest few."""

import logging
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.utils import timezone

from accounts.models import User
from rainbow_site import storage

LABEL, EVERY = "daily", timedelta(days=1)
FAULT, RETRY_SECONDS = "backup-fault", 3600
SPARE_BYTES = 100 * 2**20  # that a backup must leave for the games

logger = logging.getLogger(__name__)


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)


@shared_task(name="site.back_up")
def back_up_if_due() -> None:
    earlier = storage.backups(LABEL)
    is_recent = any(abs(timezone.now() - made_at(backup)) < EVERY for backup in earlier)
    # Copies of a database that was lost and begun afresh must not push out those of the real one.
    if is_recent or not User.objects.exists() or not cache.add(FAULT, "", RETRY_SECONDS):
        return
    try:
        _copy()
        for backup in earlier[: -(settings.DAILY_BACKUPS - 1)]:
            backup.unlink(missing_ok=True)
    except (CommandError, OSError) as error:
        logger.error("The daily backup failed, and will be tried again in an hour: %s", error)
        cache.set(FAULT, str(error), RETRY_SECONDS)
    else:
        cache.delete(FAULT)


def _copy() -> None:
    database, target = storage.database_file(), storage.backup_path(LABEL)
    if shutil.disk_usage(target.parent).free < database.stat().st_size + SPARE_BYTES:
        raise CommandError(f"there is too little free space in {target.parent}.")
    storage.copy_database(database, target)
    try:
        storage.check_backup(target)
    except CommandError:
        target.unlink()
        raise CommandError("the database is damaged, so the earlier backups are kept.") from None
