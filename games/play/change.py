"""The one write path. A person, a CPU, a timer and a moderator all change a match through a `Change`."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from random import SystemRandom

from django.db import transaction

from games.models import Status, StopReason
from games.play import push, wakeups
from games.rules import record
from games.rules.protocol import Event, Submission, Wait
from games.stats import results
from games.store import log
from games.store.table import AnyTable, TableSeat

_UNSEALED = SystemRandom()


class Change:
    """What is being done to one match, on a copy of its table. An exception stores nothing."""

    def __init__(self, before: AnyTable) -> None:
        self.before, self.table = before, before.copy()
        self.now = time.time()
        self.events: list[Event] = []
        self.must_redraw = False  # even if the table is as it was
        self._chance = before.seal or _UNSEALED

    def move(self, seat: int, move: Event, prompt: int, by: str = "", received_at: float = 0.0) -> None:
        """A move that has queued behind others is judged by when it reached the site."""
        table = self.table
        submission = Submission(move, prompt, elapsed=(received_at or self.now) - table.prompt_at)
        events = table.game.rules.decide(table.state, seat, submission, self._chance)
        if by:
            events[0]["by"] = by
        self.append(events)

    def advance(self) -> None:
        self.append(self.table.game.rules.advance(self.table.state, self._chance))

    def append(self, events: Iterable[Event]) -> None:
        table = self.table
        for event in events:
            table.state = record.step(table.game.rules, table.state, event, len(table.seats))
            table.version += 1
            self.events.append(event)
        if (waiting := table.waiting) is None:
            table.status = Status.FINISHED.value
        elif waiting.prompt != table.prompt:
            table.prompt, table.prompt_at = waiting.prompt, self.now
            table.failures, table.stuck = 0, False

    def set_away(self, seat: TableSeat, away: bool, left: bool = False) -> None:
        table = self.table
        if seat.away != away:
            self.append([{"type": "seat", "seat": seat.number, "holder": "cpu" if away else "player"}])
        seat.away, seat.left, seat.timeouts = away, left, 0
        status = Status.LIVE if table.people_present and not table.held else Status.PAUSED
        waited_for_one = table.due_at is None and table.waiting and table.waiting.kind is Wait.INTERVAL
        if status != table.status or waited_for_one:
            table.status, table.prompt_at = status.value, self.now
        self.advance_if_all_ready()

    def hold(self, held: bool) -> None:
        """Whatever was being waited for gets its whole time again afterwards."""
        table = self.table
        if table.held != held:
            table.held, table.prompt_at = held, self.now
            table.status = (Status.LIVE if table.people_present and not held else Status.PAUSED).value

    def advance_if_all_ready(self) -> None:
        waiting = None if self.table.held else self.table.waiting
        ready = [seat.ready_at_prompt == self.table.prompt for seat in self.table.seats if seat.present]
        if waiting and waiting.kind is Wait.INTERVAL and ready and all(ready):
            self.advance()

    def stop(self, reason: StopReason, note: str = "") -> None:
        if self.table.stuck and reason != StopReason.MODERATOR:
            reason = StopReason.FAULT
        self.append([{"type": "stop", "reason": reason.value}])
        self.table.status = Status.STOPPED.value
        self.table.stop_reason, self.table.stop_note = reason.value, note


@contextmanager
def locked_change(match_id: str) -> Iterator[Change]:
    """Locks the match and reads it first."""
    with transaction.atomic():
        yield (change := Change(log.load(match_id, lock=True)))
        _commit(change)


@contextmanager
def optimistic_change(table: AnyTable) -> Iterator[Change]:
    """Starts from a table in hand, with no lock and no read. Raises Outdated if the match has moved on."""
    yield (change := Change(table))
    _commit(change)


def _commit(change: Change) -> None:
    table, before = change.table, change.before
    if not (change.events or change.must_redraw or table != before):
        return
    table.due_at = wakeups.deadline(table)
    has_just_ended = table.ended and not before.ended

    is_one_statement = table.seats == before.seats and not has_just_ended
    with nullcontext() if is_one_statement else transaction.atomic(savepoint=False):
        log.save(table, before, change.events, change.now)
        if has_just_ended:
            _close(table)
    push.table_changed(table)
    if not _same_timer(before, table):
        wakeups.schedule(table)


def _close(table: AnyTable) -> None:
    score = table.game.rules.score(table.state)
    table.kind.on_end(table)
    results.record(table.id, score, **table.kind.parts.derived(table, score))
    log.add_ratings(table)


def _same_timer(old: AnyTable, new: AnyTable) -> bool:
    # Stored times are rounded to the microsecond.
    return old.prompt == new.prompt and abs((old.due_at or 0) - (new.due_at or 0)) < 0.001
