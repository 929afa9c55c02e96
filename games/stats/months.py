"""A kept room's wins and points, by month. The database adds them up, in one pass."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Case, Count, Exists, Min, OuterRef, Q, Sum, When
from django.utils import timezone

from games.models import Match, Result, Room, Seat


class Figures(NamedTuple):
    """Greater is better."""

    wins: int = 0
    points: int = 0
    games: int = 0


def figures_by_month(room: Room) -> dict[date, dict[int, Figures]]:
    """By player, for each month from this one back to that of the room's first game."""
    zone = ZoneInfo(room.zone)
    first = Match.objects.filter(room=room.pk).aggregate(at=Min("created_at", default=timezone.now()))["at"]
    months = [timezone.localdate(timezone=zone).replace(day=1)]
    while months[-1] > first.astimezone(zone).date():
        months.append((months[-1] - timedelta(days=1)).replace(day=1))
    starts = [
        When(finished_at__gte=datetime.combine(month, time(), zone), then=n) for n, month in enumerate(months)
    ]
    # Or whoever played Easy alone most often would be the champion.
    company = Seat.objects.filter(match=OuterRef("match"), cpu="", arrived=True).exclude(pk=OuterRef("seat"))
    rows = (
        Result.objects.filter(Exists(company), match__room=room.pk, user__isnull=False)
        .values_list("user", Case(*starts, default=len(months) - 1))
        .annotate(wins=Count("pk", filter=Q(won=True)), total=Sum("points"), games=Count("*"))
    )
    found = {month: dict[int, Figures]() for month in months}
    for user_id, month, *figures in rows:
        found[months[month]][user_id] = Figures(*figures)
    return found


def all_time(months: dict[date, dict[int, Figures]]) -> dict[int, Figures]:
    rows = defaultdict[int, list[Figures]](list)
    for month in months.values():
        for user_id, figures in month.items():
            rows[user_id].append(figures)
    return {user_id: Figures(*map(sum, zip(*each, strict=True))) for user_id, each in rows.items()}
