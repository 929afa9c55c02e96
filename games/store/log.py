"""Reads and writes a match, in raw SQL at a fraction of the ORM's cost.

The columns are the fields that a table, or its seat, shares by name with its model.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Model, QuerySet

from games.catalog import GAMES
from games.models import LogEntry, Match, Result, Seat
from games.models.results import PROVISIONAL_GAMES
from games.rules import record
from games.rules.protocol import BrokenSeal, Event
from games.rules.seal import Seal
from games.store import snapshots
from games.store.database import as_seconds, as_stored, prepared_cursor
from games.store.table import AnyTable, Table, TableSeat


def _shared_fields(struct: Any, model: type[Model]) -> tuple[str, ...]:
    columns = {field.attname for field in model._meta.concrete_fields}
    return tuple(name for name in struct.__struct_fields__ if name in columns)


_MATCH_COLUMNS, _SEAT_COLUMNS = _shared_fields(Table, Match), _shared_fields(TableSeat, Seat)
_TIMES = ("prompt_at", "due_at")
_MATCH_SELECTED = {name: f'm."{name}"' for name in _MATCH_COLUMNS} | {
    "slug": "m.game",
    "fingerprint": "m.fingerprint",
    "seed": "m.seed",
    "snapshot": "CASE WHEN s.number = 0 THEN m.snapshot END",
    "snapshot_version": "m.snapshot_version",
    "snapshot_shape": "m.snapshot_shape",
    "revision_before_lock": "(SELECT revision FROM games_match WHERE id = m.id)",
}
_SEAT_SELECTED = {name: f's."{name}"' for name in _SEAT_COLUMNS} | {
    "nickname": "CASE WHEN u.deleted THEN NULL ELSE COALESCE(NULLIF(s.alias, ''), u.nickname, '') END",
    "face": "COALESCE(NULLIF(s.alias_face, ''), u.face, '')",
    "is_guest": "CASE WHEN u.is_guest THEN 1 ELSE 0 END",
}
_LOAD = f"""SELECT {", ".join([*_MATCH_SELECTED.values(), *_SEAT_SELECTED.values()])}
FROM games_match m JOIN games_seat s ON s.match_id = m.id LEFT JOIN accounts_user u ON u.id = s.user_id
WHERE m.id = %s ORDER BY s.number"""
_APPEND = "INSERT INTO games_logentry (match_id, seq, event, at) "


class Corrupt(Exception):
    """A stored log does not fold. The cause stays out of the message, because it may name a hidden card."""


class Outdated(Exception):
    """The match has changed since the table was read, so nothing was stored."""


def load(match_id: str, *, lock: bool = False) -> AnyTable:
    with prepared_cursor() as cursor:
        cursor.execute(_LOAD + " FOR NO KEY UPDATE OF m" * (lock and not settings.EMBEDDED), [match_id])
        rows = cursor.fetchall()
    if not rows:
        raise Match.DoesNotExist
    match = dict(zip(_MATCH_SELECTED, rows[0], strict=False))
    if match.pop("revision_before_lock") != match["revision"]:
        # It waited for the lock, and PostgreSQL then refreshes only the locked row, not the seats.
        return load(match_id, lock=lock)
    seats = [TableSeat(**dict(zip(_SEAT_SELECTED, row[len(_MATCH_SELECTED) :], strict=True))) for row in rows]
    state = snapshots.read(match["slug"], match.pop("snapshot_shape"), match.pop("snapshot"))
    if match.pop("snapshot_version") != match["version"] or state is None:
        state = fold(Match.objects.get(pk=match_id), len(seats))
    match |= {name: match[name] and as_seconds(match[name]) for name in _TIMES}
    match["options"] = json.loads(match["options"])
    seal = Seal(match.pop("fingerprint"), match.pop("seed"))
    table: AnyTable = Table(seats=seats, state=state, seal=seal if seal.fingerprint else None, **match)
    if table.ended:
        add_ratings(table)
    return table


def save(table: AnyTable, before: AnyTable, events: Sequence[Event], now: float) -> None:
    """Stores the table as the revision after `before`, with its events, or raises Outdated."""
    table.revision = before.revision + 1
    changed = _differences(table, before, _MATCH_COLUMNS) | snapshots.columns(
        table.slug, table.state, table.version
    )
    changed |= {name: changed[name] and as_stored(changed[name]) for name in _TIMES if name in changed}
    # After a restore from backup, another history can reach the same revision, but not at the same moment.
    values = [*changed.values(), table.id, before.revision, as_stored(before.prompt_at)]
    at, first = as_stored(now), table.version - len(events)
    with prepared_cursor() as cursor:
        if settings.EMBEDDED:
            with transaction.atomic(savepoint=False):
                if saved := cursor.execute(_update(*changed), values).rowcount:
                    rows = [(table.id, seq, json.dumps(event), at) for seq, event in enumerate(events, first)]
                    cursor.executemany(_APPEND + "VALUES (%s, %s, %s, %s)", rows)
        else:
            saved = cursor.execute(
                _update_and_append(*changed), [*values, first, at, json.dumps(events)]
            ).rowcount
    if not saved:
        raise Outdated
    for seat, old in zip(table.seats, before.seats, strict=True):
        if seat != old and (marks := _differences(seat, old, _SEAT_COLUMNS)):
            with prepared_cursor() as cursor:
                statement = (
                    f"UPDATE games_seat SET {_assignments(*marks)} WHERE match_id = %s AND number = %s"
                )
                cursor.execute(statement, [*marks.values(), table.id, seat.number])


def amend(matches: QuerySet[Match], **columns: Any) -> int:
    """The next revision without a table, as for a match that will not load. Sockets soon notice it."""
    return matches.update(revision=F("revision") + 1, **columns)


def events_of(match: Match) -> list[Event]:
    entries = LogEntry.objects.filter(match=match, seq__lt=match.version).order_by("seq")
    return list(entries.values_list("event", flat=True))


def fold(match: Match, seats: int, *, check_seal: bool = False) -> Any:
    events = events_of(match)
    if len(events) != match.version:
        raise Corrupt(f"game {match.pk} has {len(events)} of its {match.version} events")
    seal = match.seal if check_seal else None
    if seal and not seal.holds:
        raise Corrupt(f"game {match.pk} has a seed that does not match its fingerprint")
    whole = record.Record(match.game, (record.RecordSeat(""),) * seats, match.options, events, seal=seal)
    try:
        return record.fold(GAMES[match.game].rules, whole)
    except record.BadRecord as error:
        broken = "its seal" if isinstance(error.cause, BrokenSeal) else "the rules"
        raise Corrupt(f"game {match.pk} breaks {broken} at event {error.event}") from None


def add_ratings(table: AnyTable) -> None:
    if not table.kind.rated:
        return
    for result in Result.objects.filter(match=table.id, rating__isnull=False).select_related("seat"):
        seat = table.seats[result.seat.number]
        seat.rating, seat.rating_change = result.rating, result.rating_change
        seat.provisional = result.rated_games < PROVISIONAL_GAMES


def _differences(new: object, old: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(new, name)) != getattr(old, name)}


def _assignments(*columns: str) -> str:
    return ", ".join(f'"{name}" = %s' for name in columns)


@cache
def _update(*columns: str) -> str:
    return (
        f"UPDATE games_match SET {_assignments(*columns)} WHERE id = %s AND revision = %s AND prompt_at = %s"
    )


@cache
def _update_and_append(*columns: str) -> str:
    """PostgreSQL takes both as one statement, which is a transaction by itself."""
    return f"""WITH updated AS ({_update(*columns)} RETURNING id),
    appended AS ({_APPEND} SELECT id, %s + place - 1, event, %s
    FROM updated, jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS events (event, place))
    SELECT 1 FROM updated"""
