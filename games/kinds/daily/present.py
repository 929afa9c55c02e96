"""The daily deal's result, its calendar and its tile."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.utils import formats, timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.kinds.daily import scores
from games.kinds.daily.scores import DAY, Field
from games.models import Deal, Match
from games.present import grades, words


@dataclass
class Outcome:
    match: Match
    par: int
    counts: bool
    streak: int
    grade: grades.Shown | None = None
    field: Field | None = None
    friends: list[tuple[User, int]] | None = None
    line: str = ""  # to share


class Day(NamedTuple):
    date: date
    is_open: bool
    score: int | None


class Month(NamedTuple):
    first: date
    weekdays: list[str]
    weeks: list[list[Day | None]]
    previous: date | None
    next: date | None


def outcome_of(match: Match, own: dict[date, int], user: User, address: str) -> Outcome:
    """Of one of the viewer's ended games. `own` are their scores."""
    assert match.day
    counts = scores.scored().filter(match=match).exists()
    par = Deal.objects.values_list("par", flat=True).get(day=match.day)
    streak = scores.streak_up_to(own, match.day) if counts else scores.streak(own, timezone.localdate())
    outcome = Outcome(match, par, counts, streak, grades.shown(match.pk, user.pk))
    if not user.is_guest:
        outcome.friends = scores.friends_scores(user, match.day)
    if counts:
        outcome.field, outcome.line = scores.field_of(match), _line(outcome, address)
    return outcome


def _line(outcome: Outcome, address: str) -> str:
    """It names no card and no round."""
    assert outcome.match.margin is not None
    grade = outcome.grade.value if outcome.grade else None
    wording = (
        _("Rainbow daily deal %(day)s: %(score)s (par %(par)s)")
        if grade is None
        else _("Rainbow daily deal %(day)s: grade %(grade)s, score %(score)s (par %(par)s)")
    )
    told = wording % {
        "grade": grade,
        "day": outcome.match.day,
        "score": points(outcome.match.margin),
        "par": points(outcome.par),
    }
    if outcome.streak > 1:
        told += " · " + ngettext("%(days)s day in a row", "%(days)s days in a row", outcome.streak) % {
            "days": outcome.streak
        }
    return f"{told} {address}"


def points(margin: int) -> str:
    return words.signed(margin, 0) if margin else "0"


def until_next_deal() -> tuple[int, int]:
    """Hours and minutes, rounded up. Timestamps, because the clocks may change tonight."""
    midnight = datetime.combine(timezone.localdate() + DAY, time(), timezone.get_current_timezone())
    return divmod(int(midnight.timestamp() - timezone.now().timestamp() + 59.999) // 60, 60)


def month_of(shown: date, own: dict[date, int], first_day: date) -> Month:
    today, first = timezone.localdate(), shown.replace(day=1)
    calendar = Calendar((int(formats.get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)
    weeks = [
        [
            Day(day, first_day <= day <= today, own.get(day)) if day.month == first.month else None
            for day in week
        ]
        for week in calendar.monthdatescalendar(first.year, first.month)
    ]
    following = (first + timedelta(days=31)).replace(day=1)
    return Month(
        first,
        [str(WEEKDAYS_ABBR[weekday]) for weekday in calendar.iterweekdays()],
        weeks,
        first - DAY if first > first_day else None,
        following if following <= today else None,
    )
