"""When a match must next be looked at, and asking Celery to do so."""

from datetime import UTC, datetime
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction

from games.models import Match, Status
from games.play import outbox, patience
from games.rules.protocol import Wait
from games.store.table import AnyTable

INTERVAL_SECONDS = 30


def deadline(table: AnyTable) -> float | None:
    waiting = table.waiting
    if waiting is None or table.held:
        return None
    if table.status == Status.PAUSED:
        return None if (rest := table.kind.rest(table)) is None else table.prompt_at + rest
    if waiting.kind is Wait.TICK:
        return table.prompt_at + waiting.seconds
    if waiting.seat is None:
        return table.prompt_at + INTERVAL_SECONDS if table.online and table.people_present > 1 else None
    if not (seat := table.seats[waiting.seat]).present:
        return table.prompt_at + max(float(settings.CPU_DELAY) * table.pace, waiting.seconds)
    return table.prompt_at + patience.clock_of(table, seat) if table.clock else None


def waits_for_people(table: AnyTable) -> bool:
    waiting = table.waiting
    if waiting is None:
        return False
    if table.status == Status.PAUSED or waiting.kind is Wait.INTERVAL:
        return True
    return waiting.seat is not None and table.seats[waiting.seat].present


def schedule(table: AnyTable) -> None:
    """Only short waits get a task. People nearly always beat their clock, so the sweep fires those."""
    waiting = table.waiting
    if waiting is None or table.status == Status.PAUSED:
        return
    if not waits_for_people(table) and table.due_at is not None:
        _send("games.wake", table, table.due_at)
    elif waiting.seconds and table.people_present < len(table.seats):
        Match.objects.filter(pk=table.id, prompt=table.prompt).update(cpus_owed_prompt=table.prompt)
        _send("games.interject", table, table.prompt_at + waiting.seconds)


def _send(task: str, table: AnyTable, moment: float) -> None:
    eta = datetime.fromtimestamp(moment, UTC)
    send = partial(current_app.send_task, task, (table.id, table.prompt), eta=eta, ignore_result=True)
    transaction.on_commit(partial(outbox.send, send))
