"""Where Celery's defaults would keep a table waiting, or have no place beside a web server."""

from typing import Any

from celery import Celery
from celery.beat import Scheduler
from celery.worker import state
from kombu.connection import Connection


class _PromptConnection(Connection):
    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        kwargs.update(interval_start=1, interval_step=0)
        return super().ensure_connection(*args, **kwargs)  # type: ignore[no-untyped-call]


def reconnect_every_second(app: Celery) -> None:
    """The worker backs off to 30 s after losing its broker, and no setting reaches that."""
    app.amqp.Connection = _PromptConnection


class SleepingScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0.0) -> float:
        """Celery's own wakes 10 ms early and spins until the task is due."""
        return n


def ask_worker_to_stop() -> None:
    """What its own signal handlers do. A worker in a thread can install none."""
    state.should_stop = 0
