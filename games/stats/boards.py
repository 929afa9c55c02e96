"""Reading a leaderboard."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from accounts import friends
from accounts.models import FOR_GOOD, User
from games.models import Board, Standing
from games.stats.standings import ALL_TIME, PACE_GAMES, week_of

SCOPES = ("all", "week", "friends")
LENGTH = 50


@dataclass(frozen=True)
class Row:
    user: User
    mine: bool
    rank: int | None = None
    standing: Standing | None = None

    @property
    def value(self) -> str:
        if self.standing is None:
            return "–"
        return str(figure(self.standing.board, self.standing.score))


def figure(board: str, score: int) -> float:
    """What a player is shown. Pace is stored as a negative total, so that higher is better on every board."""
    return round(-score / PACE_GAMES, 1) if board == Board.PACE else score


def leaderboard(board: str, scope: str, viewer: User | None) -> list[Row]:
    """The top rows, then the viewer's if it is not among them. Equal scores share a rank."""
    rows = Standing.objects.filter(
        board=board, period=week_of(timezone.now()) if scope == "week" else ALL_TIME
    ).exclude(user__in=User.objects.filter(suspended_until=FOR_GOOD))
    if scope == "friends":
        if viewer is None:
            return []
        links = friends.links_of(viewer).filter(accepted=True)
        rows = rows.filter(
            Q(user=viewer) | Q(user__in=links.values("first")) | Q(user__in=links.values("second"))
        )
    top = list(rows.select_related("user").order_by("-score", "user")[:LENGTH])
    scores = [standing.score for standing in top]
    listed = [Row(s.user, s.user == viewer, scores.index(s.score) + 1, s) for s in top]
    if viewer and not any(row.mine for row in listed):
        own = rows.filter(user=viewer).first()
        listed.append(Row(viewer, True, rows.filter(score__gt=own.score).count() + 1 if own else None, own))
    return listed
