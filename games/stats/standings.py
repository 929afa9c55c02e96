"""Each player's row on each leaderboard, kept ready so that a board is one indexed read."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Board, Result, Standing
from games.models.results import PROVISIONAL_GAMES
from games.store.slow import giving_way

ALL_TIME = "all"
PACE_GAMES = 10
ROUNDS_FOR_A_LOSS = 100


class Outcome(NamedTuple):
    finished_at: datetime
    won: bool
    rounds: int
    rating: int | None
    rated_games: int


def week_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%G-W%V}"


def add(result: Result) -> None:
    """Counts a player's newest result. It reads only their last few games, as every other ending waits."""
    if not (result.user_id and result.board):
        return
    results = Result.objects.filter(user=result.user_id, board=result.board, user__deleted=False)
    day = result.finished_at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    this_week = results.filter(finished_at__gte=day - timedelta(days=day.weekday()))
    for period, games in ((ALL_TIME, results), (week_of(day), this_week)):
        standing = _standing(result.user_id, result.board, period, _latest(result.board, games))
        stored = Standing.objects.filter(user=result.user_id, board=result.board, period=period)
        if standing is None:
            stored.update(games=games.count())
            continue
        standing.games = games.count()
        if result.board != Board.RATING:
            standing.score = max([standing.score, *stored.values_list("score", flat=True)])
        if not stored.update(score=standing.score, games=standing.games, provisional=standing.provisional):
            standing.save()


def _latest(board: str, games: QuerySet[Result]) -> list[Outcome]:
    """Those that the newest game can make a score with."""
    newest_first = games.order_by("-finished_at")
    if board != Board.STREAK:
        newest_first = newest_first[: PACE_GAMES if board == Board.PACE else 1]
    elif loss := newest_first.filter(won=False).first():
        newest_first = newest_first.filter(finished_at__gt=loss.finished_at)
    return [Outcome(*row) for row in newest_first.values_list(*Outcome._fields)][::-1]


def of_player(user_id: int) -> list[Standing]:
    """Unsaved, and from all of their results."""
    results = Result.objects.filter(user=user_id, user__deleted=False).exclude(board="")
    rows = giving_way(results.order_by("board", "finished_at").values_list("board", *Outcome._fields))
    return [
        standing
        for board, games in groupby(rows, key=lambda row: row[0])
        for standing in standings_of(user_id, board, [Outcome(*row[1:]) for row in games])
    ]


def standings_of(user_id: int, board: str, outcomes: Sequence[Outcome]) -> Iterator[Standing]:
    weeks = [(week, list(games)) for week, games in groupby(outcomes, lambda o: week_of(o.finished_at))]
    for period, games in [(ALL_TIME, outcomes), *weeks]:
        if standing := _standing(user_id, board, period, games):
            yield standing


def _standing(user_id: int, board: str, period: str, games: Sequence[Outcome]) -> Standing | None:
    if not games or (score := _score(board, games)) is None:
        return None
    provisional = board == Board.RATING and games[-1].rated_games < PROVISIONAL_GAMES
    return Standing(
        user_id=user_id, board=board, period=period, score=score, games=len(games), provisional=provisional
    )


def longest_streak(wins: Iterable[bool]) -> int:
    return max((len(list(run)) for won, run in groupby(wins) if won), default=0)


def _score(board: str, games: Sequence[Outcome]) -> int | None:
    if board == Board.RATING:
        return games[-1].rating
    if board == Board.STREAK:
        return longest_streak(game.won for game in games) or None
    rounds = [game.rounds if game.won else ROUNDS_FOR_A_LOSS for game in games]
    totals = [sum(rounds[start : start + PACE_GAMES]) for start in range(len(rounds) - PACE_GAMES + 1)]
    return -min(totals) if totals else None
