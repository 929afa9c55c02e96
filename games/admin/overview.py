"""The figures on the admin's front page."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.kind import KINDS
from games.models import Match, Report, Room, Status

STUCK_AFTER = timedelta(seconds=30)
DAYS = 7


def stuck_games() -> QuerySet[Match]:
    return Match.objects.unfinished().filter(Q(stuck=True) | Q(due_at__lt=timezone.now() - STUCK_AFTER))


def overview() -> dict[str, Any]:
    games, rooms, reports = (
        reverse(f"admin:games_{name}_changelist") for name in ("match", "room", "report")
    )
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    days = [midnight - timedelta(days=ago) for ago in range(DAYS)]
    per_day = [
        Match.objects.filter(created_at__gte=day, created_at__lt=day + timedelta(1)).count() for day in days
    ]
    return {
        "figures": [
            ("Live games", Match.objects.filter(status=Status.LIVE).count(), f"{games}?status__exact=live"),
            ("Open rooms", Room.objects.filter(closed=False).count(), f"{rooms}?closed__exact=0"),
            *((label, count, "") for kind in KINDS.values() for label, count in kind.parts.figures()),
            ("Stuck games", stuck_games().count(), f"{games}?health=stuck"),
            ("Open reports", Report.objects.filter(closed=False).count(), f"{reports}?closed__exact=0"),
        ],
        "days": list(zip(days, per_day, strict=True)),
        "busiest": max(per_day) or 1,
    }
