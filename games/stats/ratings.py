"""Ratings for random matches, with openskill."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.models import Board, Result

MODEL = PlackettLuce()
FIELDS = ("mu", "sigma", "rated_games", "rating", "rating_change")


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


def rate_new(rows: Sequence[Result]) -> None:
    if rows and rows[0].board == Board.RATING:
        rate(rows, {row.user_id: _skill(row.user_id, row.finished_at) for row in rows if row.user_id})


def rate_again(since: datetime) -> set[int]:
    """Returns the players whose games were rated again."""
    later = Result.objects.filter(board=Board.RATING, finished_at__gte=since)
    rows = list(later.order_by("finished_at", "match", "seat"))
    stored = [[getattr(row, field) for field in FIELDS] for row in rows]
    skills = {user_id: _skill(user_id, since) for user_id in {row.user_id for row in rows} if user_id}
    for _, of_one_match in groupby(rows, key=lambda row: row.match_id):
        rate(list(of_one_match), skills)
    changed = [row for row, old in zip(rows, stored, strict=True) if old != [getattr(row, f) for f in FIELDS]]
    Result.objects.bulk_create(
        changed, 500, update_conflicts=True, update_fields=FIELDS, unique_fields=["seat"]
    )
    return {row.user_id for row in changed if row.user_id}


def _skill(user_id: int, before: datetime) -> Skill:
    earlier = Result.objects.filter(user=user_id, board=Board.RATING, finished_at__lt=before)
    latest = earlier.order_by("-finished_at").values_list("mu", "sigma", "rated_games").first()
    return Skill._make(latest) if latest else Skill()
