"""How a kept room's members have done on the daily deal. Today's results show once one has played."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.kinds.daily.scores import DAILY, DAY
from games.lobby import kept
from games.models import Regular, Room, Seat
from games.models.matches import UNFINISHED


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
    yesterday: list[Go]  # which members further west may still be playing
    month: list[Month]
    last_month: list[Month]


def standing_of(room: Room, members: list[Regular], viewer: User) -> Standing:
    """Days are won among all the room's members, but only those that are given are shown."""
    today, shown = timezone.localdate(), {member.user for member in members}
    this_month = today.replace(day=1)
    last_month = (this_month - DAY).replace(day=1)
    days = _goes_by_day(list(kept.in_good_standing(room)), last_month)
    own = Seat.objects.filter(user=viewer, match__mode=DAILY)
    in_play = set(own.filter(match__status__in=UNFINISHED).values_list("match__day", flat=True))
    has_played = today not in in_play and own.filter(match__day=today).exists()
    known = {
        day: sorted(goes, key=lambda go: (go.score is None, -(go.score or 0)))
        for day, goes in days.items()
        if day not in in_play and (day < today or (day == today and has_played))
    }
    months = defaultdict[date, dict[int, Month]](dict)
    for day, goes in known.items():
        _count(months[day.replace(day=1)], goes)
    names_only = sorted((Go(go.person, None, None) for go in days[today]), key=lambda go: go.person.pk)
    return Standing(
        [go for go in known.get(today, names_only) if go.person in shown],
        has_played,
        [go for go in known.get(today - DAY, []) if go.person in shown],
        [row for row in _ranked(months[this_month]) if row.person in shown],
        [row for row in _ranked(months[last_month]) if row.person in shown],
    )


def _goes_by_day(members: list[Regular], first: date) -> dict[date, list[Go]]:
    """Each member's, from the day on which they were told that these are shared."""
    since = {member.user_id: member.shares_from for member in members if member.shares_from}
    people, days = {member.user_id: member.user for member in members}, defaultdict[date, list[Go]](list)
    seats = Seat.objects.filter(user__in=since, match__mode=DAILY, voided=False, match__voided=False)
    seats = seats.filter(match__day__gte=first)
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
