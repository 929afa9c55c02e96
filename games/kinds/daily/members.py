"""How a kept room's members have done on the daily deal. Today's results show once one has played."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.kinds.daily.scores import DAILY
from games.models import Regular, Seat
from games.models.matches import UNFINISHED

CHAMPIONS_SHOWN = 12


class Go(NamedTuple):
    """One member's ended attempt."""

    person: User
    score: int | None
    grade: int | None


@dataclass
class Month:
    person: User
    days: int = 0
    days_won: int = 0
    grades: list[int] = field(default_factory=list)

    @property
    def grade(self) -> int | None:
        return round(fmean(self.grades)) if self.grades else None


class Standing(NamedTuple):
    today: list[Go]  # without figures, and in no telling order, until the viewer has played
    has_played: bool
    month: list[Month]
    champions: list[tuple[date, User]]


def standing_of(members: list[Regular], viewer: User) -> Standing:
    today, days = timezone.localdate(), _goes_by_day(members)
    own = Seat.objects.filter(user=viewer, match__mode=DAILY)
    in_play = set(own.filter(match__status__in=UNFINISHED).values_list("match__day", flat=True))
    has_played = today not in in_play and own.filter(match__day=today).exists()
    months = defaultdict[date, dict[int, Month]](dict)
    for day, goes in days.items():
        if day not in in_play and (day < today or (day == today and has_played)):
            _count(months[day.replace(day=1)], goes)
    this_month, goes = today.replace(day=1), days.get(today, [])
    if has_played:
        goes = sorted(goes, key=lambda go: (go.score is None, -(go.score or 0)))
    else:
        goes = [Go(go.person, None, None) for go in sorted(goes, key=lambda go: go.person.nickname_key)]
    past = sorted((month for month, rows in months.items() if rows and month < this_month), reverse=True)
    champions = [(month, _ranked(months[month])[0].person) for month in past[:CHAMPIONS_SHOWN]]
    return Standing(goes, has_played, _ranked(months[this_month]), champions)


def _goes_by_day(members: list[Regular]) -> dict[date, list[Go]]:
    """Each member's, from the day on which they were told that these are shared."""
    since = {member.user_id: member.shares_from for member in members if member.shares_from}
    people, days = {member.user_id: member.user for member in members}, defaultdict[date, list[Go]](list)
    seats = Seat.objects.filter(user__in=since, match__mode=DAILY, voided=False, match__voided=False)
    seats = seats.filter(match__day__gte=min(since.values(), default=date.max))
    columns = ("user", "match__day", "match__margin", "grade__figure")
    for user_id, day, score, grade in seats.exclude(match__status__in=UNFINISHED).values_list(*columns):
        if day and day >= since[user_id]:
            days[day].append(Go(people[user_id], score, None if grade is None else round(grade)))
    return days


def _count(rows: dict[int, Month], goes: list[Go]) -> None:
    best = max((go.score for go in goes if go.score is not None), default=None)
    for person, score, grade in goes:
        if score is not None:
            row = rows.get(person.pk) or rows.setdefault(person.pk, Month(person))
            row.days, row.days_won = row.days + 1, row.days_won + (score == best)
            row.grades += [] if grade is None else [grade]


def _ranked(rows: dict[int, Month]) -> list[Month]:
    return sorted(rows.values(), key=lambda row: (-row.days_won, -(row.grade or 0), -row.days, row.person.pk))
