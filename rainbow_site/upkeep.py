"""What the admin's front page says of the site itself."""

import shutil
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from rainbow_site import daily_backups, monitoring, storage

LOW_DISK_BYTES = 2**30
PARTS = {"database": "Database", "broker": "Task queue", "worker": "Worker and timers"}


class Reading(NamedTuple):
    label: str
    value: str
    is_fine: bool = True


def readings() -> list[Reading]:
    parts = monitoring.state_of_parts()
    return [
        Reading("Version", version("rainbow-games")),
        _last_backup(),
        _free_disk(),
        *(Reading(PARTS[part], "working" if up else "down", up) for part, up in parts.items()),
    ]


def _last_backup() -> Reading:
    if not settings.EMBEDDED:
        return Reading("Last backup", "not made by the site: use pg_dump")
    fault = cache.get(daily_backups.FAULT)
    if backups := storage.backups():
        made = daily_backups.made_at(backups[-1])
        age, is_fine = f"{timesince(made)} ago", timezone.now() - made < 2 * daily_backups.EVERY
    else:
        age, is_fine = "none yet", True
    return Reading(
        "Last backup", f"{age}. The last try failed: {fault}" if fault else age, is_fine and not fault
    )


def _free_disk() -> Reading:
    free = shutil.disk_usage(settings.DATA_DIR if settings.EMBEDDED else ".").free
    label = "Free disk" if settings.EMBEDDED else "Free disk on this web server"
    return Reading(label, filesizeformat(free), free > LOW_DISK_BYTES)
