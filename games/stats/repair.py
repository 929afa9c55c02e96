"""Replaces what an audit found wrong, in short transactions, while games go on."""

from collections.abc import Sequence

from games.models import Board, Lock, Match, Result, Seat
from games.stats import audit, ratings, recount
from games.store import log, snapshots
from games.store.slow import short_write

ROWS_A_WRITE = 100


def rebuild() -> tuple[int, list[str]]:
    """The number of games, and a line for each log that could not be folded."""
    recount.finish()
    found = audit.inspect()
    misrated = [fault.row for fault in found.results if fault.is_only_in(ratings.FIELDS, Board.RATING)]
    wrong = [fault for fault in found.results if not fault.is_only_in(ratings.FIELDS, Board.RATING)]
    for first in range(0, len(wrong), ROWS_A_WRITE):
        _replace_results(wrong[first : first + ROWS_A_WRITE])
    if misrated:
        with short_write():
            Lock.hold(recount.LOCK)
            recount.owe_ratings(min(row.finished_at for row in misrated))
    players = list({fault.row.user_id for fault in found.standings})
    for first in range(0, len(players), ROWS_A_WRITE):
        with short_write():
            Lock.hold(recount.LOCK)
            recount.owe_standings(players[first : first + ROWS_A_WRITE])
    for match_id, columns in found.wrong_columns.items():
        with short_write():
            Match.objects.filter(pk=match_id).update(**columns)
    for match_id in found.stale_snapshots + found.old_snapshots:
        while not _replace_snapshot(match_id):
            pass
    recount.finish()
    return found.games, found.broken_logs


def _replace_results(faults: Sequence[audit.Fault[Result]]) -> None:
    seat_ids = [fault.row.seat_id for fault in faults]
    with short_write():
        Lock.hold(recount.LOCK)
        # Since the audit, a moderator may have voided a seat, or its guest may have signed up.
        seats = Seat.objects.filter(pk__in=seat_ids, voided=False, match__voided=False)
        owners = dict(seats.values_list("pk", "user"))
        right = [fault.right for fault in faults if fault.right and fault.right.seat_id in owners]
        for row in right:
            row.user_id = owners[row.seat_id]
        Result.objects.filter(pk__in=seat_ids).delete()
        Result.objects.bulk_create(right)
        touched = [*right, *(fault.row for fault in faults)]
        recount.owe_standings(row.user_id for row in touched)
        if rated := [row.finished_at for row in touched if row.board == Board.RATING]:
            recount.owe_ratings(min(rated))


def _replace_snapshot(match_id: str) -> bool:
    """False if a move came first."""
    match = Match.objects.get(pk=match_id)
    snapshot = snapshots.columns(match.game, log.fold(match, match.seats.count()), match.version)
    with short_write():
        return bool(
            log.amend(Match.objects.filter(pk=match_id, version=match.version), stuck=False, **snapshot)
        )
