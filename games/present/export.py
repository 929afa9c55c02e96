"""All that the site holds on one player, unfinished games aside."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder

from accounts import friends
from accounts.models import User
from games.kind import KINDS
from games.lobby import host_settings
from games.models import Grade, Regular, Report, Result, Seat, Standing
from games.models.matches import UNFINISHED
from games.present.names import seat_names
from games.replay.records import marked_record_of
from games.stats import boards
from games.store.slow import giving_way

ACCOUNT_FIELDS = ("username", "nickname", "email", "date_joined", "last_login", "seen_at", "suspended_until")
REASON_FIELDS = ("suspension_reason", "nickname_reset_reason")
GUEST_FIELDS = ("is_guest", "address_key")
GAMES_A_PIECE = 20
RESULT_FIELDS = ("place", "won", "points", "best_round", "rounds", "rating", "rating_change")


def everything_of(user: User) -> Iterator[str]:
    """One JSON object, in pieces of a few games. It holds no cursor open from one to the next."""
    seats = Seat.objects.filter(user=user).exclude(match__status__in=UNFINISHED).order_by("pk")
    seats = (
        seats.select_related("match", "result", "grade")
        .prefetch_related("match__seats__user", "grade__slips")
        .defer("match__snapshot")
    )
    yield _json(_account(user)).removesuffix("}") + ', "games": ['
    last = 0
    while some := list(seats.filter(pk__gt=last)[:GAMES_A_PIECE]):
        yield (", " if last else "") + ", ".join(_json(_game(seat)) for seat in giving_way(some))
        last = some[-1].pk
    yield "]}"


def is_an_export(data: bytes) -> bool:
    with suppress(ValueError, RecursionError, AttributeError):
        return bool(json.loads(data).keys() >= {"account", "games"})
    return False


def _json(data: dict[str, Any]) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)


def _account(user: User) -> dict[str, Any]:
    circle = friends.circle_of(user)
    standings = Standing.objects.filter(user=user)
    return {
        "account": {
            name: getattr(user, name) for name in (*ACCOUNT_FIELDS, *REASON_FIELDS, *GUEST_FIELDS, "face")
        },
        "room_settings": host_settings.last_of(user.pk),
        "kept_rooms": list(
            Regular.objects.filter(user=user).values("room__code", "room__name", "shares_from")
        ),
        "sign_ins": list(SocialAccount.objects.filter(user=user).values("provider", "uid")),
        "friends": [str(friend) for friend in circle.friends],
        "requests_sent": [str(other) for other in circle.asked_by_me],
        "requests_received": [str(other) for other in circle.asking_me],
        "blocked": [str(other) for other in friends.blocked_by(user)],
        "reports_made": list(
            Report.objects.filter(reporter=user).values("nickname", "kind", "note", "created_at")
        ),
        **{key: value for kind in KINDS.values() for key, value in kind.parts.held_on(user).items()},
        "leaderboards": [
            {"board": s.board, "period": s.period, "score": boards.figure(s.board, s.score), "games": s.games}
            for s in standings
        ],
    }


def _game(seat: Seat) -> dict[str, Any]:
    match = seat.match
    game: dict[str, Any] = {
        "id": match.pk,
        "mode": match.mode,
        "seat": seat.number,
        "finished_at": match.finished_at,
    }
    game |= {
        "as_guest": seat.as_guest,
        "arrived": seat.arrived,
        "left": seat.left,
        "stop_reason": match.stop_reason,
        "stop_note": match.stop_note,
        "removal_note": seat.removal_note,
        "void": match.voided or seat.voided,
        "void_notes": [note for note in (match.void_note, seat.void_note) if note],
    }
    game |= {"grade": _grade(seat), **match.kind.parts.exported(seat)}
    result = None
    with suppress(Result.DoesNotExist):
        result = {name: getattr(seat.result, name) for name in RESULT_FIELDS}
    return game | {"result": result, "record": marked_record_of(match, seat_names(match)).as_json()}


def _grade(seat: Seat) -> dict[str, Any] | None:
    try:
        grade = seat.grade
    except Grade.DoesNotExist:
        return None
    slips = [
        {"event": slip.frame, "misses": slip.misses, "solved": not slip.due_at} for slip in grade.slips.all()
    ]
    return {name: getattr(grade, name) for name in ("figure", "why_not", "coach", "luck", "costs")} | {
        "slips": slips
    }
