"""What Prometheus sees. Each process counts its own work."""

from prometheus_client import Gauge, Histogram, generate_latest

from games.models import Match, Status

_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

MOVE_SECONDS = Histogram("rainbow_move_seconds", "Time to check and save a move.", buckets=_BUCKETS)
TIMER_LATENESS = Histogram(
    "rainbow_timer_lateness_seconds", "How late a timer fired.", ["timer"], buckets=_BUCKETS
)
SOCKETS = Gauge("rainbow_sockets", "Open sockets.")
LIVE_GAMES = Gauge("rainbow_live_games", "Games being played, on the whole site.")


def exposition() -> bytes:
    LIVE_GAMES.set(Match.objects.filter(status=Status.LIVE).count())
    return generate_latest()
