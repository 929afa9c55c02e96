"""Each player's row on each leaderboard, kept ready so that a board is one indexed read."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from games.models import Board, Result, Standing
from games.models.results import PROVISIONAL_GAMES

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


def refresh(affected: Iterable[tuple[int | None, str]]) -> None:
    for user_id, board in affected:
        if user_id and board:
            results = Result.objects.filter(user=user_id, board=board, user__deleted=False)
            outcomes = [
                Outcome(*row) for row in results.order_by("finished_at").values_list(*Outcome._fields)
            ]
            Standing.objects.filter(user=user_id, board=board).delete()
            Standing.objects.bulk_create(standings_of(user_id, board, outcomes))


def standings_of(user_id: int, board: str, outcomes: Sequence[Outcome]) -> Iterator[Standing]:
    weeks = [(week, list(games)) for week, games in groupby(outcomes, lambda o: week_of(o.finished_at))]
    for period, games in [(ALL_TIME, outcomes), *weeks]:
        if games and (score := _score(board, games)) is not None:
            provisional = board == Board.RATING and games[-1].rated_games < PROVISIONAL_GAMES
            yield Standing(
                user_id=user_id,
                board=board,
                period=period,
                score=score,
                games=len(games),
                provisional=provisional,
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
