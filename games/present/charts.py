"""Line charts, drawn on the server as SVG."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.present.fragments import render

WIDTH, HEIGHT, MARGIN = 400, 120, 8
MOST_POINTS = 200


def line_chart(
    series: Sequence[tuple[str, Sequence[float]]], label: str, floor: float | None = None
) -> SafeString:
    """Named lines on one scale, with a key if there are several."""
    values = [value for _, line in series for value in line]
    low, high = min(values) if floor is None else floor, max(values)
    lines = [
        {"name": name, "points": _path(_points(line, low, high)), "last": line[-1]} for name, line in series
    ]
    return render("charts/lines.html", {"lines": lines, "low": low, "high": high, "label": label})


def chance_chart(chances: Sequence[float], bet_at: int | None) -> SafeString:
    points = _points(chances, 0, 1)
    context = {
        "points": _path(points),
        "bet": None if bet_at is None else points[bet_at],
        "percentages": ", ".join(f"{chance:.0%}" for chance in chances[1:]),
    }
    return render("charts/chances.html", context)


def _points(values: Sequence[float], low: float, high: float) -> list[tuple[float, float]]:
    last = len(values) - 1
    kept = sorted({*range(0, last, last // MOST_POINTS + 1), last})
    across, up = (WIDTH - 2 * MARGIN) / (last or 1), (HEIGHT - 2 * MARGIN) / (high - low or 1)
    return [(round(MARGIN + i * across, 1), round(HEIGHT - MARGIN - (values[i] - low) * up, 1)) for i in kept]


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
