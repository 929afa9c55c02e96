"""Reads and writes a match. The statements that every move runs are raw SQL, at a third of the ORM's cost."""

import json
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from msgspec import DecodeError, msgpack

from games.catalog import GAMES
from games.database import as_seconds, as_stored, prepared_cursor
from games.models import LogEntry, Match, Mode, Result
from games.models.results import PROVISIONAL_GAMES
from games.rules import record
from games.rules.protocol import Event
from games.table import AnyTable, Sitter, Table

# A row for each seat: the revision that the statement began with, the seat, then the match.
_LOAD = """SELECT (SELECT revision FROM games_match WHERE id = m.id),
number, user_id, guest, cpu, away, "left", removed, removal_note, arrived, timeouts, waited,
ready_at_prompt, hint_at_prompt, s.voided, s.void_note,
CASE WHEN deleted THEN NULL ELSE COALESCE(nickname, '') END,
game, mode, CASE WHEN number = 0 THEN snapshot END, snapshot_version, prompt_at, due_at,
stop_reason, stop_note, m.voided, m.void_note,
room_id, clock, pace, status, version, revision, prompt, failures, stuck
FROM games_match m JOIN games_seat s ON match_id = m.id LEFT JOIN accounts_user u ON u.id = user_id
WHERE m.id = %s ORDER BY number"""
_SEAT, _MATCH, _ENDING, _COUNTERS = slice(1, 17), slice(17, 23), slice(23, 27), slice(27, None)
_UPDATE = """UPDATE games_match SET status = %s, version = %s, snapshot_version = %s, revision = %s,
prompt = %s, failures = %s, stuck = %s, prompt_at = %s, due_at = %s, snapshot = %s
WHERE id = %s AND revision = %s AND prompt_at = %s"""
_APPEND = "INSERT INTO games_logentry (match_id, seq, event, at) "
# PostgreSQL takes both as one statement, which is a transaction by itself.
_UPDATE_AND_APPEND = f"""WITH updated AS ({_UPDATE} RETURNING id),
appended AS ({_APPEND} SELECT id, %s + place - 1, event, %s
FROM updated, jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS events (event, place))
SELECT 1 FROM updated"""
_MARKS = (
    "away",
    "left",
    "removed",
    "removal_note",
    "arrived",
    "timeouts",
    "waited",
    "ready_at_prompt",
    "hint_at_prompt",
)
_MARK = f"""UPDATE games_seat SET {", ".join(f'"{name}" = %s' for name in _MARKS)}
WHERE match_id = %s AND number = %s"""


class Corrupt(Exception):
    """A stored log does not fold. The cause stays out of the message, because it may name a hidden card."""


class Outdated(Exception):
    """The match has changed since the table was read, so nothing was stored."""


def load(match_id: str, *, lock: bool = False) -> AnyTable:
    with prepared_cursor() as cursor:
        cursor.execute(
            _LOAD + (" FOR NO KEY UPDATE OF m" if lock and not settings.EMBEDDED else ""), [match_id]
        )
        rows = cursor.fetchall()
    if not rows:
        raise Match.DoesNotExist
    sitters = [Sitter(*row[_SEAT]) for row in rows]
    slug, mode, snapshot, snapshot_version, prompt_at, due_at = rows[0][_MATCH]
    table: AnyTable = Table(match_id, slug, mode, sitters, read_snapshot(slug, snapshot), *rows[0][_COUNTERS])
    if table.revision != rows[0][0]:
        # It waited for the lock, and PostgreSQL then refreshes only the locked row, not the seats.
        return load(match_id, lock=lock)
    table.prompt_at, table.due_at = as_seconds(prompt_at), due_at and as_seconds(due_at)
    table.stop_reason, table.stop_note, table.voided, table.void_note = rows[0][_ENDING]
    if table.state is None or snapshot_version != table.version:
        table.state = fold(Match.objects.get(pk=match_id), len(sitters))
    if table.ended:
        add_ratings(table)
    return table


def save(table: AnyTable, before: AnyTable, events: Sequence[Event], now: float) -> None:
    """`events` are the last ones of `table.version`. The stored match must still be as `before`."""
    at, first = as_stored(now), table.version - len(events)
    counters = [table.status, table.version, table.version, table.revision, table.prompt]
    counters += [table.failures, table.stuck]
    times = [as_stored(table.prompt_at), table.due_at and as_stored(table.due_at)]
    match: list[Any] = [*counters, *times, msgpack.encode(table.state), table.id]
    # After a restore from backup, another history can reach the same revision, but not at the same moment.
    match += [before.revision, as_stored(before.prompt_at)]
    with prepared_cursor() as cursor:
        if settings.EMBEDDED:
            with transaction.atomic(savepoint=False):
                if saved := cursor.execute(_UPDATE, match).rowcount:
                    rows = [(table.id, seq, json.dumps(event), at) for seq, event in enumerate(events, first)]
                    cursor.executemany(_APPEND + "VALUES (%s, %s, %s, %s)", rows)
        else:
            saved = cursor.execute(_UPDATE_AND_APPEND, [*match, first, at, json.dumps(events)]).rowcount
    if not saved:
        raise Outdated


def save_marks(match_id: str, sitter: Sitter) -> None:
    with prepared_cursor() as cursor:
        cursor.execute(_MARK, [*(getattr(sitter, name) for name in _MARKS), match_id, sitter.number])


def read_snapshot(slug: str, snapshot: bytes | memoryview) -> Any:
    """None if it cannot be read. It is only a cache."""
    try:
        return msgpack.decode(snapshot, type=GAMES[slug].rules.state_type)
    except (DecodeError, TypeError):
        return None


def events_of(match: Match) -> list[Event]:
    entries = LogEntry.objects.filter(match=match, seq__lt=match.version).order_by("seq")
    return list(entries.values_list("event", flat=True))


def fold(match: Match, seats: int) -> Any:
    events = events_of(match)
    if len(events) != match.version:
        raise Corrupt(f"game {match.pk} has {len(events)} of its {match.version} events")
    whole = record.Record(match.game, (record.Player(""),) * seats, match.options, events)
    try:
        return record.fold(GAMES[match.game].rules, whole)
    except record.BadRecord as error:
        raise Corrupt(f"game {match.pk} breaks the rules at event {error.event}") from None


def add_ratings(table: AnyTable) -> None:
    if table.mode != Mode.RANDOM:
        return
    rated = Result.objects.filter(match=table.id, rating__isnull=False)
    for number, rating, change, games in rated.values_list(
        "seat__number", "rating", "rating_change", "rated_games"
    ):
        sitter = table.sitters[number]
        sitter.rating, sitter.rating_change, sitter.provisional = rating, change, games < PROVISIONAL_GAMES
