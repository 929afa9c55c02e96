"""What moderators do. Each action goes through the same services as play, and is written down."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import lifecycle
from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import Visitor
from games import push
from games.lobby import queue, rooms
from games.models import Match, ModerationAction, Report, Result, Room, Seat, StopReason
from games.models.matches import UNFINISHED
from games.play import ending
from games.stats import recount, results

# Enough for a recent game. The worker does the rest of a longer recount.
RECOUNT_STEPS = 4


@dataclass(frozen=True)
class Ruling:
    moderator: User
    reason: str

    def stop_game(self, match: Match) -> None:
        with self._noted("stop game", f"game {match}"):
            if match.ended:
                raise Refused(f"Game {match} has already ended.")
            ending.stop(match.pk, StopReason.MODERATOR, self.reason)

    def void_game(self, match: Match) -> None:
        with self._noted("void game", f"game {match}"):
            ending.stop(match.pk, StopReason.MODERATOR, self.reason)
            Match.objects.filter(pk=match.pk).update(voided=True)
            results.discard(Result.objects.filter(match=match))
        _start_recount()

    def remove_from_game(self, match: Match, user: User) -> None:
        with self._noted("remove from game", f"{_label(user)}, game {match}"):
            if match.ended:
                raise Refused(f"Game {match} has already ended.")
            ending.remove_player(match.pk, user.pk, self.reason)

    def close_room(self, room: Room) -> None:
        with self._noted("close room", f"room {room}"):
            rooms.close(room, self.reason)

    def remove_from_room(self, room: Room, user: User) -> None:
        with self._noted("remove from room", f"{_label(user)}, room {room}"):
            rooms.expel(room, user.pk, self.reason)

    def suspend(self, user: User, until: datetime) -> None:
        with self._noted(f"suspend until {until:%Y-%m-%d %H:%M}", _label(user)):
            if user == self.moderator or (user.is_staff and not self.moderator.is_superuser):
                raise Refused(f"You cannot suspend {user}.")
            User.objects.filter(pk=user.pk).update(suspended_until=until, suspension_reason=self.reason)
            withdraw(user, self.reason)

    def reinstate(self, user: User) -> None:
        with self._noted("lift suspension", _label(user)):
            User.objects.filter(pk=user.pk).update(suspended_until=None, suspension_reason="")

    def reset_nickname(self, user: User) -> None:
        with self._noted("reset nickname", _label(user)):
            lifecycle.reset_nickname(user, self.reason)

    def void_results(self, user: User) -> None:
        with self._noted("void results", _label(user)):
            Seat.objects.filter(user=user).exclude(match__status__in=UNFINISHED).update(voided=True)
            results.discard(Result.objects.filter(user=user, seat__voided=True))
        _start_recount()

    def close_report(self, report: Report) -> None:
        with self._noted("close report", f"report {report.pk}"):
            Report.objects.filter(pk=report.pk).update(closed=True)

    @contextmanager
    def _noted(self, action: str, target: str) -> Iterator[None]:
        with transaction.atomic():
            yield
            ModerationAction.objects.create(
                moderator=self.moderator, action=action, target=target, reason=self.reason
            )


def withdraw(user: User, note: str = "") -> None:
    """Takes a player out of the queue, their rooms and their online games, and closes their sockets."""
    queue.cancel(user)
    for room in Room.objects.filter(closed=False, members__user=user):
        rooms.leave(room, user)
    for match in Match.objects.of(Visitor(user.pk)).unfinished().online():
        ending.remove_player(match.pk, user.pk, note)
    push.recheck(push.user_group(user.pk))


def actions_on(user: User) -> QuerySet[ModerationAction]:
    named = Q(target=_label(user)) | Q(target__startswith=f"{_label(user)},")
    return ModerationAction.objects.filter(named).select_related("moderator").order_by("-pk")


def _start_recount() -> None:
    for _ in range(RECOUNT_STEPS):
        recount.step()


def _label(user: User) -> str:
    return f"player {user.pk}"
