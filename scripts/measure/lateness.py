"""Reads from the logs how late Multi-Match's boxes came, and how many moves CPUs made."""

from datetime import UTC, datetime
from itertools import pairwise
from statistics import quantiles
from typing import Any

from games.models import LogEntry, Match
from games.rules.multimatch import BOX_SECONDS


def of_boxes(since: float) -> dict[str, Any]:
    late = []
    for match in Match.objects.filter(game="multi-match"):
        for before, entry in pairwise(
            match.log.filter(at__gte=datetime.fromtimestamp(since, UTC)).order_by("seq")
        ):
            if before.event["type"] == "box":
                late.append(((entry.at - before.at).total_seconds() - BOX_SECONDS) * 1000)
    percentiles = quantiles(late, n=100)
    return {
        "boxes": len(late),
        "late_p50_ms": round(percentiles[49], 1),
        "late_p99_ms": round(percentiles[98], 1),
    }


def moves_between(start: float, end: float) -> int:
    moments = (datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC))
    return LogEntry.objects.filter(at__range=moments, event__type__in=["play", "draw", "keep"]).count()
