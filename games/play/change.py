"""The one write path. A person, a CPU, a timer and a moderator all change a match through `changing`."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from random import SystemRandom
from typing import Any

from django.db import transaction

from games import log, push, wakeups
from games.models import Match, Status, StopReason
from games.rules import record
from games.rules.protocol import Answer, Event, Wait
from games.stats import results
from games.table import AnyTable, Sitter

CHANCE = SystemRandom()


class Change:
    """What is being done to one match. Nothing is stored if it ends in an exception."""

    def __init__(self, before: AnyTable) -> None:
        self.before, self.table = before, before.copy()
        self.now = time.time()
        self.events: list[Event] = []
        self.marked: dict[int, Sitter] = {}
        self.touched = False

    def move(self, seat: int, move: Event, prompt: int, by: str = "") -> None:
        table = self.table
        answer = Answer(move, prompt, elapsed=self.now - table.prompt_at)
        events = table.game.rules.decide(table.state, seat, answer, CHANCE)
        if by:
            events[0]["by"] = by
        self.append(events)

    def advance(self) -> None:
        self.append(self.table.game.rules.advance(self.table.state, CHANCE))

    def append(self, events: Iterable[Event]) -> None:
        table = self.table
        for event in events:
            table.state = record.step(table.game.rules, table.state, event, len(table.sitters))
            table.version += 1
            self.events.append(event)
        if (waiting := table.waiting) is None:
            table.status = Status.FINISHED.value
        elif waiting.prompt != table.prompt:
            table.prompt, table.prompt_at = waiting.prompt, self.now
            table.failures, table.stuck = 0, False

    def mark(self, sitter: Sitter, **facts: Any) -> None:
        """Stores facts about a seat that are not rules."""
        for name, value in facts.items():
            if getattr(sitter, name) != value:
                setattr(sitter, name, value)
                self.marked[sitter.number], self.touched = sitter, True

    def set_away(self, sitter: Sitter, away: bool, left: bool = False) -> None:
        if sitter.away != away:
            self.append([{"type": "seat", "seat": sitter.number, "holder": "cpu" if away else "player"}])
        self.mark(sitter, away=away, left=left, timeouts=0)
        if self.table.waiting and self.table.waiting.kind is Wait.INTERVAL and self.before.due_at is None:
            self.restart_clock(self.now)  # the result was waiting for one person, with no limit
        status = Status.LIVE if self.table.people_present else Status.PAUSED
        if status != self.table.status:
            self.table.status = status.value
            self.restart_clock(self.now)
        self.advance_if_all_ready()

    def advance_if_all_ready(self) -> None:
        waiting = self.table.waiting
        ready = [s.ready_at_prompt == self.table.prompt for s in self.table.sitters if s.present]
        if waiting and waiting.kind is Wait.INTERVAL and ready and all(ready):
            self.advance()

    def restart_clock(self, at: float) -> None:
        self.table.prompt_at, self.touched = at, True

    def stop(self, reason: StopReason, note: str = "") -> None:
        if self.table.stuck and reason != StopReason.MODERATOR:
            reason = StopReason.FAULT
        self.append([{"type": "stop", "reason": reason.value}])
        self.table.status = Status.STOPPED.value
        self.table.stop_reason, self.table.stop_note = reason.value, note


@contextmanager
def changing(match_id: str, seen: AnyTable | None = None) -> Iterator[Change]:
    """Locks and reads the match. Starting from the table as last `seen` spares both, but may be Outdated."""
    with nullcontext() if seen else transaction.atomic():
        change = Change(seen or log.load(match_id, lock=True))
        yield change
        if not (change.events or change.touched):
            return
        table = change.table
        table.revision += 1
        table.due_at = wakeups.deadline(table)
        _store(change)
        push.table_changed(table)
        if not _same_timer(change.before, table):
            wakeups.schedule(table)


def _store(change: Change) -> None:
    table = change.table
    has_just_ended = table.ended and not change.before.ended
    with transaction.atomic(savepoint=False) if change.marked or has_just_ended else nullcontext():
        log.save(table, change.before, change.events, change.now)
        for sitter in change.marked.values():
            log.save_marks(table.id, sitter)
        if has_just_ended:
            _close(table)


def _close(table: AnyTable) -> None:
    Match.objects.filter(pk=table.id).update(stop_reason=table.stop_reason, stop_note=table.stop_note)
    results.record(table.id, table.game.rules.score(table.state))
    log.add_ratings(table)
    if table.room_id:
        push.announce(push.room_group(table.room_id), "changed")


def _same_timer(old: AnyTable, new: AnyTable) -> bool:
    # Stored times are rounded to the microsecond.
    return old.prompt == new.prompt and abs((old.due_at or 0) - (new.due_at or 0)) < 0.001
