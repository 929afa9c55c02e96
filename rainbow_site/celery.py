"""The Celery app: CPU turns, box reveals, the sweep and the clean-up."""

from typing import Any

from celery import Celery
from celery.beat import Scheduler
from django.conf import settings
from kombu.connection import Connection


class PromptConnection(Connection):
    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        """Retries each second. Kombu backs off to 30 s, which would leave tables waiting after an outage."""
        kwargs.update(interval_start=1, interval_step=0)
        return super().ensure_connection(*args, **kwargs)  # type: ignore[no-untyped-call]


class SleepingScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0.0) -> float:
        """Celery's own wakes 10 ms early and spins until the task is due."""
        return n


# Without Celery's Django fixup, which closes the connection pool around every task.
app = Celery("rainbow", include=["games.tasks"], fixups=[])
app.amqp.Connection = PromptConnection
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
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
    # The sweep makes up for a lost task, so a move never waits on the broker.
    task_publish_retry=False,
    beat_schedule={
        "sweep": {"task": "games.sweep", "schedule": 1.0, "options": {"expires": 5}},
        "clean up": {"task": "games.clean_up", "schedule": 120.0, "options": {"expires": 120}},
    },
)
app.set_default()
