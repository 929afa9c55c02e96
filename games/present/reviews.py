"""The review's chart: one seat's chance of winning, with the rounds and the moments marked."""

from typing import Any

from games.replay.frames import Replay
from games.replay.reviews import Review

MOST_ROUNDS_NAMED = 12


def chance_chart(replay: Replay, review: Review) -> dict[str, Any] | None:
    """For review/chart.html. Places are percentages of the chart's width and height."""
    if len(review.chances) < 2:
        return None
    frames, chances = list(review.chances), list(review.chances.values())

    def across(frame: int) -> str:
        return f"{100 * max(frame - frames[0], 0) / (frames[-1] - frames[0]):.1f}"

    def down(frame: int) -> str:
        return f"{100 * (1 - review.chances[frame]):.1f}"

    starts = replay.round_starts if 1 < len(replay.round_starts) <= MOST_ROUNDS_NAMED else []
    return {
        "points": " ".join(f"{across(frame)},{down(frame)}" for frame in frames),
        "rounds": [across(frame) for frame in starts],
        "moments": [(across(moment.frame), down(moment.frame)) for moment in review.moments],
        "first": f"{chances[0]:.0%}",
        "last": f"{chances[-1]:.0%}",
        "lowest": f"{min(chances[:-1]):.0%}",
        "highest": f"{max(chances[:-1]):.0%}",
    }
