"""The Celery app: CPU turns, box reveals, the sweep and the clean-up."""

import os
import ssl
import time
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.schedules import schedule
from django.conf import settings

from rainbow_site.compat.celery_runtime import reconnect_every_second


def steady_now() -> datetime:
    """By the wall clock, beat would sit out the hour that it was set back."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def _every(seconds: float, task: str, expires: float) -> dict[str, Any]:
    return {"task": task, "schedule": schedule(seconds, nowfun=steady_now), "options": {"expires": expires}}


# Celery prefers these to its configuration, and they can only have been meant for another program.
for inherited in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[inherited]

# Without Celery's Django fixup, which closes the connection pool around every task.
app = Celery("rainbow", include=["games.tasks", "rainbow_site.daily_backups"], fixups=[])
reconnect_every_second(app)
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    # Left to itself, Celery accepts any certificate. Options in the address take the place of these.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    # The memory broker is polled, and its default pace makes countdowns half a second late.
    broker_transport_options={"polling_interval": 0.01}
    if settings.EMBEDDED
    else {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5},
    worker_timer_precision=0.05,
    # With any prefetch limit, waiting countdowns block the tasks behind them.
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    task_ignore_result=True,
    # The sweep makes up for a lost task.
    task_publish_retry=False,
    beat_schedule={
        "sweep": _every(1, "games.sweep", expires=5),
        "recount": _every(5, "games.recount", expires=5),
        "grade": _every(120, "games.grade", expires=120),
        "clean up": _every(120, "games.clean_up", expires=120),
    },
)
if settings.EMBEDDED:
    app.conf.beat_schedule["back up"] = _every(60, "site.back_up", expires=60)
app.set_default()
