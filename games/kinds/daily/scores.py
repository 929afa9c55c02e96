"""Scores and streaks of the daily deal. They are read from seats, so they follow a guest into an account."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts import friends
from accounts.models import FOR_GOOD, User
from games.models import Match, Seat
from games.rules.protocol import Score

DAILY, PRACTICE = "daily", "practice"  # the attempt that counts, and any other game on a date's deal
DAY = timedelta(days=1)


class Field(NamedTuple):
    """The other players who finished a deal, and how many of them did worse or as well."""

    others: int
    beaten: int
    level: int


def margin_of(score: Score) -> int:
    """The player, who has the first seat, less the CPU."""
    return score.totals[0] - score.totals[1]


def games_on(day: date, user_id: int | None) -> list[Match]:
    """The attempt that counts, if there is one, and then the others, oldest first."""
    seats = Seat.objects.of(user_id).filter(match__day=day).select_related("match").defer("match__snapshot")
    return sorted((seat.match for seat in seats.order_by("pk")), key=lambda game: game.mode != DAILY)


def scored() -> QuerySet[Seat]:
    finished = Seat.objects.filter(match__mode=DAILY, match__margin__isnull=False, cpu="")
    return finished.filter(voided=False, match__voided=False)


def scores_of(user_id: int | None) -> dict[date, int]:
    own = scored() & Seat.objects.of(user_id)
    return {day: margin or 0 for day, margin in own.values_list("match__day", "match__margin") if day}


def streak(scores: dict[date, int], today: date) -> int:
    """Days in a row. Today does not break it before it is over."""
    return streak_up_to(scores, max((day for day in scores if day >= today - DAY), default=today))


def streak_up_to(scores: dict[date, int], last: date) -> int:
    days = 0
    while last - days * DAY in scores:
        days += 1
    return days


def field_of(match: Match) -> Field:
    others = _ranked(match.day).exclude(match=match)
    return Field(
        **others.aggregate(
            others=Count("*"),
            beaten=Count("pk", filter=Q(match__margin__lt=match.margin)),
            level=Count("pk", filter=Q(match__margin=match.margin)),
        )
    )


def friends_scores(user: User, day: date) -> list[tuple[User, int]]:
    """Best first."""
    circle = {friend.pk: friend for friend in friends.circle_of(user).friends}
    seats = _ranked(day).filter(user__in=circle).order_by("-match__margin", "pk")
    return [(circle[pk], margin or 0) for pk, margin in seats.values_list("user", "match__margin")]


def _ranked(day: date | None) -> QuerySet[Seat]:
    return scored().filter(match__day=day).exclude(user__suspended_until=FOR_GOOD)
