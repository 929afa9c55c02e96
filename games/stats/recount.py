"""Works ratings and standings out again after the past has changed, while games go on.

What is owed is noted in the transaction that changes the past, so it outlives a crash. Each step reads and
computes with no lock, and writes only if what it read still holds. Any number of processes may take steps.
"""

import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from secrets import token_hex
from typing import Any

from django.db.models import Count, Max, Sum

from games.models import Board, Lock, Result, Standing
from games.stats import ratings, standings
from games.store.slow import giving_way, short_write

# Held while results change, so that ratings follow one order of games.
LOCK = "results"
RESULTS_A_STEP = 300
PLAYERS_A_STEP = 10
DUTY_SECONDS = 4.5

# The notes are rows of Lock: "owed rating <from when> <token>" and "owed standing <player>".
_OWED, _RATINGS, _STANDINGS = "owed ", "owed rating ", "owed standing "
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def owe_ratings(since: datetime) -> None:
    """The token tells a step under way that the past has changed again."""
    Lock.objects.create(name=f"{_RATINGS}{(since - _EPOCH) // _TICK} {token_hex(5)}")


def owe_standings(user_ids: Iterable[int | None]) -> None:
    notes = [Lock(name=f"{_STANDINGS}{user_id}") for user_id in set(user_ids) if user_id]
    Lock.objects.bulk_create(notes, ignore_conflicts=True)


def is_owed() -> bool:
    return Lock.objects.filter(name__startswith=_OWED).exists()


def carry_on() -> None:
    """The worker's duty. It returns soon, so that the worker can be stopped."""
    until = time.monotonic() + DUTY_SECONDS
    while time.monotonic() < until and step():
        pass


def finish() -> None:
    while step():
        pass


def step() -> bool:
    """False if nothing was owed."""
    if notes := _notes(_RATINGS):
        _rate_some(notes)
    elif notes := _notes(_STANDINGS, PLAYERS_A_STEP):
        _rank_some([int(note.removeprefix(_STANDINGS)) for note in notes])
    return bool(notes)


def _notes(kind: str, most: int | None = None) -> set[str]:
    return set(Lock.objects.filter(name__startswith=kind).values_list("name", flat=True)[:most])


def _rate_some(notes: set[str]) -> None:
    """A game that ends meanwhile is rated from old figures, and again when its turn comes here."""
    since = _EPOCH + _TICK * min(int(note.removeprefix(_RATINGS).split()[0]) for note in notes)
    rated = Result.objects.filter(board=Board.RATING)
    times = rated.filter(finished_at__gte=since).order_by("finished_at").values_list("finished_at", flat=True)
    until = max(times[:RESULTS_A_STEP], default=since - _TICK) + _TICK
    changed = ratings.rated_again(since, until)
    with short_write():
        Lock.hold(LOCK)
        if _notes(_RATINGS) == notes:
            ratings.save(changed)
            owe_standings(row.user_id for row in changed)
            Lock.objects.filter(name__in=notes).delete()
            if rated.filter(finished_at__gte=until).exists():
                owe_ratings(until)


def _rank_some(user_ids: list[int]) -> None:
    before = _summaries(user_ids)
    fresh = {user_id: standings.of_player(user_id) for user_id in giving_way(user_ids)}
    with short_write():
        Lock.hold(LOCK)
        now = _summaries(user_ids)
        settled = [user_id for user_id in user_ids if now.get(user_id) == before.get(user_id)]
        Standing.objects.filter(user__in=settled).delete()
        Standing.objects.bulk_create(row for user_id in settled for row in fresh[user_id])
        Lock.objects.filter(name__in=[f"{_STANDINGS}{user_id}" for user_id in settled]).delete()


def _summaries(user_ids: list[int]) -> dict[int, Any]:
    """Enough of each player's results to notice a change in them."""
    results = Result.objects.filter(user__in=user_ids, user__deleted=False).values_list("user")
    figures = results.annotate(Count("pk"), Max("finished_at"), Sum("rating"), Sum("rounds"), Sum("place"))
    return {row[0]: row for row in figures}
