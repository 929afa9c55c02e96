"""Works everything out again from the logs, to compare it with what is stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import isclose
from typing import Any, Generic, TypeVar

from django.db.models import Model

from accounts.models import User
from games.catalog import GAMES
from games.kind import KINDS
from games.models import Board, Match, Result, Standing, Status
from games.stats import ratings, recount, results, standings
from games.store import log, snapshots
from games.store.database import consistent_read

BATCH = 500


Row = TypeVar("Row", Result, Standing)


@dataclass
class Fault(Generic[Row]):
    label: str
    row: Row  # as stored, or as it should be if it is missing
    right: Row | None
    columns: Collection[str] = ()

    def is_only_in(self, columns: Collection[str], board: str) -> bool:
        return bool(self.columns) and set(self.columns) <= set(columns) and self.row.board == board

    def lines(self) -> Iterator[str]:
        if not self.columns:
            yield f"{self.label}: {'is missing' if self.right else 'should not exist'}"
        for name in self.columns:
            yield f"{self.label}: {name} is {getattr(self.row, name)}, should be {getattr(self.right, name)}"


@dataclass
class Audit:
    games: int = 0
    recounting: bool = False
    broken_logs: list[str] = field(default_factory=list)
    stale_snapshots: list[str] = field(default_factory=list)
    old_snapshots: list[str] = field(default_factory=list)  # of an earlier shape: unused, and so no fault
    wrong_columns: dict[str, Mapping[str, Any]] = field(default_factory=dict)  # what each should be
    results: list[Fault[Result]] = field(default_factory=list)
    standings: list[Fault[Standing]] = field(default_factory=list)


def verify() -> tuple[int, list[str]]:
    """The number of games, and a line for each difference. A recount under way is finished first."""
    recount.finish()
    while (audit := inspect()).recounting:
        recount.finish()
    faults = audit.broken_logs + [f"game {pk}: the snapshot differs" for pk in audit.stale_snapshots]
    faults += (
        f"game {pk}: {name} should be {right}"
        for pk, columns in audit.wrong_columns.items()
        for name, right in columns.items()
    )
    stuck = Match.objects.unfinished().filter(stuck=True)
    faults += (
        f"game {match}: is stuck, because its timer keeps failing; see the site's log" for match in stuck
    )
    faults += (line for kind in KINDS.values() for line in kind.parts.faults())
    faults += (line for fault in audit.results for line in fault.lines())
    faults += (line for fault in audit.standings for line in fault.lines())
    return audit.games, faults


def inspect() -> Audit:
    with consistent_read():
        audit = Audit(recounting=recount.is_owed())
        right = _fold_games(audit)
        audit.results += _faults("result", right, Result.objects.iterator(), ("match_id", "seat_id"))
        key = ("user_id", "board", "period")
        audit.standings += _faults("standing", standings_from(right), Standing.objects.iterator(), key)
    return audit


def _fold_games(audit: Audit) -> list[Result]:
    """Every result as it should be. Faults of logs and snapshots go into the audit."""
    right, skills = list[Result](), dict[int, ratings.Skill]()
    for match in Match.objects.order_by("finished_at", "pk").prefetch_related("seats").iterator(BATCH):
        audit.games += 1
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        try:
            state = _checked_state(match, len(seats))
        except log.Corrupt as error:
            audit.broken_logs.append(str(error))
            # With no log to go by, what was stored when the game ended stands.
            rows = list(Result.objects.filter(match=match.pk).order_by("seat"))
        else:
            snapshot = snapshots.read(match.game, match.snapshot_shape, match.snapshot)
            if match.snapshot_shape != snapshots.shape_of(match.game):
                audit.old_snapshots.append(match.pk)
            elif match.snapshot_version != match.version or snapshot != state:
                audit.stale_snapshots.append(match.pk)
            score = GAMES[match.game].rules.score(state)
            rows = results.results_of(match, seats, score)
            derived = match.kind.parts.derived(match, score)
            if wrong := {name: right for name, right in derived.items() if getattr(match, name) != right}:
                audit.wrong_columns[match.pk] = wrong
        if rows and rows[0].board == Board.RATING:
            ratings.rate(rows, skills)
        right += rows
    return right


def _checked_state(match: Match, seats: int) -> Any:
    state = log.fold(match, seats, check_seal=True)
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


def _faults(
    kind: str, expected: Iterable[Row], stored: Iterable[Row], key: tuple[str, ...]
) -> Iterator[Fault[Row]]:
    def label(row: Model) -> str:
        return f"{kind} " + ", ".join(f"{name.removesuffix('_id')} {getattr(row, name)}" for name in key)

    wanted = {label(row): row for row in expected}
    for row in stored:
        if (right := wanted.pop(label(row), None)) is None:
            yield Fault(label(row), row, None)
            continue
        names = (column.attname for column in row._meta.concrete_fields if column.attname != "id")
        if differing := [name for name in names if not _same(getattr(row, name), getattr(right, name))]:
            yield Fault(label(row), row, right, differing)
    yield from (Fault(name, row, row) for name, row in wanted.items())


def _same(one: object, other: object) -> bool:
    return isclose(one, other) if isinstance(one, float) and isinstance(other, float) else one == other
