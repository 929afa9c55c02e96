"""Line charts, drawn on the server as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import faces
from games.present.fragments import render
from games.present.seat_views import SeatView

WIDTH, HEIGHT, MARGIN = 400, 120, 8
MOST_POINTS, MOST_LINES = 200, 10
DASHES = 4


class Line(NamedTuple):
    name: str
    values: Sequence[float]
    tint: str = "teal"
    dash: int = 0
    seats: Sequence[SeatView] = ()


def line_chart(
    lines: Sequence[Line], label: str, floor: float | None = None, ceiling: float | None = None
) -> SafeString:
    """Named lines on one scale, with a key. The first is drawn on top."""
    values = [value for line in lines for value in line.values]
    low, high = min(values) if floor is None else floor, max(values) if ceiling is None else ceiling
    drawn = [(line, _path(_points(line.values, low, high))) for line in lines]
    return render("charts/lines.html", {"lines": drawn, "low": low, "high": high, "label": label})


def score_chart(
    totals: Sequence[Sequence[int]], seats: Sequence[SeatView], teams: Sequence[int]
) -> SafeString:
    """A line for each seat, or each team, the leader first."""
    sides: dict[int, list[SeatView]] = {}
    for seat in sorted(seats, key=lambda seat: -totals[-1][seat.number]):
        sides.setdefault(teams[seat.number] if teams else seat.number, []).append(seat)
    lines = [
        Line(
            " & ".join(seat.name for seat in side),
            [after[side[0].number] for after in totals],
            faces.tint_of(side[0].face),
            place % DASHES,
            side,
        )
        for place, side in enumerate(list(sides.values())[:MOST_LINES])
    ]
    return line_chart(lines, _("Score by round"), floor=0)


def chance_chart(chances: Sequence[float], bet_at: int | None) -> SafeString:
    points = _points(chances, 0, 1)
    context = {
        "points": _path(points),
        "bet": None if bet_at is None else points[bet_at],
        "percentages": ", ".join(f"{chance:.0%}" for chance in chances[1:]),
    }
    return render("charts/chances.html", context)


def _points(values: Sequence[float], low: float, high: float) -> list[tuple[float, float]]:
    """A single value is a level line."""
    values = [*values] * 2 if len(values) == 1 else values
    last = len(values) - 1
    kept = sorted({*range(0, last, last // MOST_POINTS + 1), last})
    across, up = (WIDTH - 2 * MARGIN) / (last or 1), (HEIGHT - 2 * MARGIN) / (high - low or 1)
    return [(round(MARGIN + i * across, 1), round(HEIGHT - MARGIN - (values[i] - low) * up, 1)) for i in kept]


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
