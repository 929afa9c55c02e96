"""How each seat did, worked out from a match's score and stored facts."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.catalog import GAMES
from games.models import Board, Lock, Match, Result, Seat
from games.rules.protocol import Score
from games.stats import ratings, recount, standings
from games.stats.outcome import facts_of, outcome_of


def record(match_id: str, score: Score, **columns: object) -> None:
    """Runs in the transaction that ends the match."""
    Lock.hold(recount.LOCK)
    Match.objects.filter(pk=match_id).update(finished_at=_next_finish(), **columns)
    match = Match.objects.get(pk=match_id)
    rows = results_of(match, list(match.seats.order_by("number")), score)
    ratings.rate_new(rows)
    Result.objects.bulk_create(rows)
    for row in rows:
        standings.add(row)


def _next_finish() -> datetime:
    """Now, unless the clock has stepped back: ratings and streaks need each game to follow the last."""
    times = Result.objects.order_by("-finished_at").values_list("finished_at", flat=True)
    lasts = [at + timedelta(microseconds=1) for board in Board.values for at in times.filter(board=board)[:1]]
    return max([timezone.now(), *lasts])


@transaction.atomic
def discard(voided: QuerySet[Result]) -> None:
    """Removes results. The ratings and standings that followed from them are then owed a recount."""
    Lock.hold(recount.LOCK)
    recount.owe_standings(voided.values_list("user", flat=True).distinct())
    if since := voided.filter(board=Board.RATING).aggregate(first=Min("finished_at"))["first"]:
        recount.owe_ratings(since)
    voided.delete()


def results_of(match: Match, seats: Sequence[Seat], score: Score) -> list[Result]:
    """Unsaved and unrated. CPUs get a row only in rated games, where their place matters."""
    if not match.kind.has_results or not match.ended:
        return []
    assert match.finished_at
    cpus = [seat.cpu for seat in seats if seat.cpu]
    level = cpus[0] if cpus and match.kind.names_level and GAMES[match.game].has_levels else ""
    rows = []
    for seat, finish in zip(seats, outcome_of(score, facts_of(match, seats)), strict=True):
        if not finish.counts or (seat.cpu and not match.kind.rated):
            continue
        rows.append(
            Result(
                seat_id=seat.pk,  # not the rows themselves, which an audit would then keep in memory
                match_id=match.pk,
                user_id=seat.user_id,
                game=match.game,
                mode=match.mode,
                level=level,
                board=_board(match, seat, cpus, finish.won),
                finished_at=match.finished_at,
                place=finish.place,
                won=finish.won,
                points=0 if seat.left else score.totals[seat.number],
                best_round=0 if seat.left else score.best_rounds[seat.number],
                rounds=score.rounds,
            )
        )
    return rows


def _board(match: Match, seat: Seat, cpus: Sequence[str], won: bool) -> str:
    if match.kind.rated:
        return Board.RATING
    hinted_win = won and seat.hint_at_prompt >= 0
    if seat.as_guest or hinted_win:
        return ""
    return match.kind.board(GAMES[match.game], match.options, cpus) or ""
