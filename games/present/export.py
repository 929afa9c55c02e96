"""All that the site holds on one player, unfinished games aside."""

from contextlib import suppress
from typing import Any

from allauth.socialaccount.models import SocialAccount

from accounts import friends
from accounts.models import User
from games.models import Report, Result, Seat, Standing
from games.models.matches import UNFINISHED
from games.present.names import seat_names
from games.replay.records import record_of

ACCOUNT_FIELDS = ("username", "nickname", "email", "date_joined", "last_login", "seen_at", "suspended_until")
RESULT_FIELDS = ("place", "won", "points", "best_round", "rounds", "rating", "rating_change")


def everything_of(user: User) -> dict[str, Any]:
    circle = friends.circle_of(user)
    seats = Seat.objects.filter(user=user).exclude(match__status__in=UNFINISHED).order_by("pk")
    seats = seats.select_related("match", "result").prefetch_related("match__seats__user")
    return {
        "account": {name: getattr(user, name) for name in (*ACCOUNT_FIELDS, "suspension_reason")},
        "sign_ins": list(SocialAccount.objects.filter(user=user).values("provider", "uid")),
        "friends": [str(friend) for friend in circle.friends],
        "requests_sent": [str(other) for other in circle.asked_by_me],
        "requests_received": [str(other) for other in circle.asking_me],
        "blocked": [str(other) for other in friends.blocked_by(user)],
        "reports_made": list(
            Report.objects.filter(reporter=user).values("nickname", "kind", "note", "created_at")
        ),
        "leaderboards": list(Standing.objects.filter(user=user).values("board", "period", "score", "games")),
        "games": [_game(seat) for seat in seats.iterator(200)],
    }


def _game(seat: Seat) -> dict[str, Any]:
    match = seat.match
    game = {"id": match.pk, "mode": match.mode, "seat": seat.number, "finished_at": match.finished_at}
    result = None
    with suppress(Result.DoesNotExist):
        result = {name: getattr(seat.result, name) for name in RESULT_FIELDS}
    return game | {"result": result, "record": record_of(match, seat_names(match)).as_json()}
