"""Works everything out again from the logs, to compare it with what is stored or to replace it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from django.db import transaction
from django.db.models import F, Model
from msgspec import msgpack

from accounts.models import User
from games import log
from games.catalog import GAMES
from games.database import consistent_read
from games.models import Board, Lock, Match, Result, Standing, Status
from games.stats import ratings, results, standings

BATCH = 500


@dataclass
class Audit:
    games: int = 0
    broken_logs: list[str] = field(default_factory=list)
    stale_snapshots: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)


def verify() -> tuple[int, list[str]]:
    """The number of games, and a line for each difference."""
    with consistent_read():
        audit = _work_out()
        faults = audit.broken_logs + [f"game {pk}: the snapshot differs" for pk in audit.stale_snapshots]
        faults += _differences("result", audit.results, Result.objects.iterator(), ("match_id", "seat_id"))
        key = ("user_id", "board", "period")
        faults += _differences("standing", audit.standings, Standing.objects.iterator(), key)
    return audit.games, faults


def rebuild() -> tuple[int, list[str]]:
    """The number of games, and a line for each log that could not be folded."""
    with transaction.atomic():
        Lock.hold(results.LOCK)
        audit = _work_out()
        Result.objects.all().delete()
        Result.objects.bulk_create(audit.results, BATCH)
        Standing.objects.all().delete()
        Standing.objects.bulk_create(audit.standings, BATCH)
    for match_id in audit.stale_snapshots:
        with transaction.atomic():
            match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
            Match.objects.filter(pk=match_id).update(
                snapshot=msgpack.encode(log.fold(match, match.seats.count())),
                snapshot_version=match.version,
                revision=F("revision") + 1,
                stuck=False,
            )
    return audit.games, audit.broken_logs


def _work_out() -> Audit:
    audit, skills = Audit(), dict[int, ratings.Skill]()
    for match in Match.objects.order_by("finished_at", "pk").prefetch_related("seats").iterator(BATCH):
        audit.games += 1
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        try:
            state = _checked_state(match, len(seats))
        except log.Corrupt as error:
            audit.broken_logs.append(str(error))
            # With no log to go by, what was stored when the game ended stands.
            rows = list(match.results.order_by("seat"))
        else:
            if (
                match.snapshot_version != match.version
                or log.read_snapshot(match.game, match.snapshot) != state
            ):
                audit.stale_snapshots.append(match.pk)
            rows = results.results_of(match, seats, GAMES[match.game].rules.score(state))
        if rows and rows[0].board == Board.RATING:
            ratings.rate(rows, skills)
        for row in rows:
            row._state.fields_cache.clear()  # or every match would stay in memory
        audit.results += rows
    audit.standings = list(standings_from(audit.results))
    return audit


def _checked_state(match: Match, seats: int) -> Any:
    state = log.fold(match, seats)
    if (GAMES[match.game].rules.waiting(state) is None) != (match.status == Status.FINISHED):
        raise log.Corrupt(f"game {match.pk} is marked {match.status}, which its log contradicts")
    if match.log.filter(seq__gte=match.version).exists() and match.ended:
        raise log.Corrupt(f"game {match.pk} has events after its end")
    return state


def standings_from(rows: Iterable[Result]) -> Iterator[Standing]:
    gone = set(User.objects.filter(deleted=True).values_list("pk", flat=True))
    outcomes = defaultdict(list)
    for row in rows:
        if row.user_id and row.board and row.user_id not in gone:
            outcome = standings.Outcome._make(getattr(row, name) for name in standings.Outcome._fields)
            outcomes[row.user_id, row.board].append(outcome)
    for (user_id, board), games in outcomes.items():
        yield from standings.standings_of(user_id, board, games)


def _differences(
    kind: str, expected: Iterable[Model], stored: Iterable[Model], key: tuple[str, ...]
) -> Iterator[str]:
    def label(row: Model) -> str:
        return f"{kind} " + ", ".join(f"{name.removesuffix('_id')} {getattr(row, name)}" for name in key)

    wanted = {label(row): row for row in expected}
    for row in stored:
        if (right := wanted.pop(label(row), None)) is None:
            yield f"{label(row)}: should not exist"
            continue
        for name in (column.attname for column in row._meta.concrete_fields if column.attname != "id"):
            if not _same(getattr(row, name), getattr(right, name)):
                yield f"{label(row)}: {name} is {getattr(row, name)}, should be {getattr(right, name)}"
    yield from (f"{name}: is missing" for name in wanted)


def _same(one: object, other: object) -> bool:
    return isclose(one, other) if isinstance(one, float) and isinstance(other, float) else one == other
