"""Ratings for random matches, with openskill."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery
from openskill.models import PlackettLuce

from accounts.models import User
from games.models import Board, Result
from games.store.slow import giving_way

MODEL = PlackettLuce()
FIELDS = ("mu", "sigma", "rated_games", "rating", "rating_change")
_SAVE = f"""UPDATE games_result SET {", ".join(f"{name} = %s" for name in FIELDS)} WHERE seat_id = %s"""


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return round(1500 + 40 * (self.mu - MODEL.mu))


# A Normal CPU is 1500 for ever, which keeps the scale from drifting.
ANCHOR = Skill(sigma=1.0)


def rate(rows: Sequence[Result], skills: dict[int, Skill]) -> None:
    """Fills in one match's rows, and moves `skills` on to after it."""
    before = [skills.get(row.user_id, Skill()) if row.user_id else ANCHOR for row in rows]
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    if len(teams) > 1:
        teams = MODEL.rate(teams, ranks=[float(row.place) for row in rows])
    for row, old, (rated,) in zip(rows, before, teams, strict=True):
        if row.user_id:
            new = skills[row.user_id] = Skill(rated.mu, rated.sigma, old.games + 1)
            row.mu, row.sigma, row.rated_games = new
            row.rating, row.rating_change = new.rating, new.rating - old.rating
        else:
            row.mu = row.sigma = row.rating = row.rating_change = None
            row.rated_games = 0


def rate_new(rows: Sequence[Result]) -> None:
    if rows and rows[0].board == Board.RATING:
        rate(rows, _skills(rows, rows[0].finished_at))


def rated_again(since: datetime, until: datetime) -> list[Result]:
    """The results in that time whose ratings do not follow from the ones before, corrected but not saved."""
    stretch = Result.objects.filter(board=Board.RATING, finished_at__gte=since, finished_at__lt=until)
    rows = list(stretch.order_by("finished_at", "match", "seat").only("match", "user", "place", *FIELDS))
    stored, skills = [_figures(row) for row in rows], _skills(rows, since)
    for _, of_one_match in giving_way(groupby(rows, key=lambda row: row.match_id)):
        rate(list(of_one_match), skills)
    return [row for row, old in zip(rows, stored, strict=True) if old != _figures(row)]


def save(rows: Collection[Result]) -> None:
    """In SQL, as the ORM would spend many times longer under the lock."""
    with connection.cursor() as cursor:
        cursor.executemany(_SAVE, [(*_figures(row), row.pk) for row in rows])


def _figures(row: Result) -> list[float | None]:
    return [getattr(row, field) for field in FIELDS]


def _skills(rows: Sequence[Result], before: datetime) -> dict[int, Skill]:
    earlier = Result.objects.filter(user=OuterRef("pk"), board=Board.RATING, finished_at__lt=before)
    players = User.objects.filter(pk__in={row.user_id for row in rows if row.user_id})
    latest = players.values(result_id=Subquery(earlier.order_by("-finished_at").values("pk")[:1]))
    found = Result.objects.filter(pk__in=latest).values_list("user", "mu", "sigma", "rated_games")
    return {user_id: Skill._make(skill) for user_id, *skill in found}
