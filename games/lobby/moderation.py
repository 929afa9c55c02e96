"""What moderators do. Each action goes through the same services as play, and is written down."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts import lifecycle, password_links
from accounts.models import FOR_GOOD, BarredName, User
from accounts.refusals import Refused
from games.kind import KINDS
from games.lobby import door, kept, removals, rooms
from games.models import Match, ModerationAction, Report, Result, Room, Seat, StopReason
from games.models.matches import UNFINISHED
from games.play import ending, push
from games.stats import recount, results

# Enough for a recent game. The worker does the rest of a longer recount.
RECOUNT_STEPS = 4
# Of a player's finished games, only the latest can still be open on a screen.
REDRAWN_GAMES = 10


@dataclass(frozen=True)
class Ruling:
    moderator: User
    reason: str

    def stop_game(self, match: Match) -> None:
        with self.noted("stop game", f"game {match}"):
            if match.ended:
                raise Refused(f"Game {match} has already ended.")
            ending.stop(match.pk, StopReason.MODERATOR, self.reason)

    def void_game(self, match: Match) -> None:
        with self.noted("void game", f"game {match}"):
            if match.voided:
                raise Refused(f"Game {match} is already void.")
            ending.stop(match.pk, StopReason.MODERATOR, self.reason)
            Match.objects.filter(pk=match.pk).update(voided=True, void_note=self.reason)
            results.discard(Result.objects.filter(match=match))
            ending.redraw(match.pk)
        _start_recount()

    def remove_from_game(self, match: Match, user: User) -> None:
        with self.noted("remove from game", f"game {match}", user):
            if match.ended:
                raise Refused(f"Game {match} has already ended.")
            seated = Seat.objects.filter(match=match, user=user, removed=False)
            if not seated.exists():
                raise Refused(f"{user} is not in game {match}.")
            if match.kind.parts.sharing:  # the others play through this player's page
                ending.stop(match.pk, StopReason.MODERATOR, self.reason)
                return
            ending.remove_player(match.pk, user.pk, self.reason)
            if seated.exists():
                raise Refused(f"Game {match} has just ended or is damaged, so {user} was not removed.")

    def close_room(self, room: Room) -> None:
        with self.noted("close room", f"room {room}"):
            if room.closed:
                raise Refused(f"Room {room} is already closed.")
            rooms.close(room, self.reason)

    def reset_room_name(self, room: Room) -> None:
        with self.noted("reset room name", f"room {room}, name {room.name}"), rooms.changing(room):
            if not room.name:
                raise Refused(f"Room {room} has no name.")
            room.name = ""

    def remove_from_room(self, room: Room, user: User) -> None:
        with self.noted("remove from room", f"room {room}", user):
            if not door.people_in(room).filter(pk=user.pk).exists():
                raise Refused(f"{user} is not in room {room}.")
            removals.expel(room, user.pk, self.reason)

    def suspend(self, user: User, until: datetime) -> bool:
        """Returns False if a longer term stands."""
        if user == self.moderator:
            raise Refused("You cannot suspend yourself.")
        with self.noted(f"suspend until {until:%Y-%m-%d %H:%M} UTC", player=user, verb="suspend"):
            shorter = User.objects.filter(pk=user.pk).exclude(suspended_until__gt=until)
            is_longest = shorter.update(suspended_until=until, suspension_reason=self.reason)
            withdraw(user, self.reason)
            if until == FOR_GOOD:
                kept.leave_all(user)
        return bool(is_longest)

    def reinstate(self, user: User) -> None:
        with self.noted("lift suspension", player=user):
            if not user.suspended_until:
                raise Refused(f"{user} is not suspended.")
            User.objects.filter(pk=user.pk).update(suspended_until=None, suspension_reason="")

    def password_link(self, user: User) -> str:
        with self.noted("make password link", player=user):
            return password_links.path_for(user)

    def reset_nickname(self, user: User, nickname: str) -> bool:
        """Acts on the name that was judged. Returns False if the player had already changed it."""
        with self.noted("reset nickname", f"name {nickname}", user):
            return lifecycle.bar_nickname(user, nickname, self.reason)

    def allow_name(self, name: BarredName) -> None:
        with self.noted("allow name", f"name {name}"):
            BarredName.objects.filter(pk=name.pk).delete()

    def void_results(self, user: User) -> None:
        ended = Seat.objects.filter(user=user).exclude(match__status__in=UNFINISHED)
        with self.noted("void results", player=user):
            ended.filter(voided=False).update(voided=True, void_note=self.reason)
            results.discard(Result.objects.filter(user=user, seat__voided=True))
        for seat in ended.order_by("-match__finished_at")[:REDRAWN_GAMES]:
            ending.redraw(seat.match_id)
        _start_recount()

    def close_report(self, report: Report) -> None:
        with self.noted("close report", f"report {report.pk}", report.subject):
            Report.objects.filter(pk=report.pk).update(closed=True)

    @contextmanager
    def noted(
        self, action: str, target: str = "", player: User | None = None, verb: str = "rule on"
    ) -> Iterator[None]:
        """Every ruling passes through here, so none on a player can miss the check on staff."""
        if player:
            if (player.is_staff or player.is_superuser) and not self.moderator.is_superuser:
                raise Refused(f"You cannot {verb} {player}: only a superuser can act on staff.")
            target = ", ".join(filter(None, [f"player {player.pk}", target]))
        with transaction.atomic():
            yield
            ModerationAction.objects.create(
                moderator=self.moderator,
                action=action,
                player=player,
                target=target[:100],
                reason=self.reason,
            )


def withdraw(user: User, note: str = "") -> None:
    """Takes a player out of any queue, their rooms and their online games, and closes their sockets."""
    for kind in KINDS.values():
        kind.parts.withdraw(user)
    for room in Room.objects.filter(closed=False, members__user=user):
        rooms.leave(room, user)
    for match in Match.objects.of(user.pk).unfinished().online():
        ending.remove_player(match.pk, user.pk, note)
    push.recheck(push.user_group(user.pk))


def actions_on(user: User) -> QuerySet[ModerationAction]:
    return ModerationAction.objects.filter(player=user).select_related("moderator").order_by("-pk")


def _start_recount() -> None:
    for _ in range(RECOUNT_STEPS):
        recount.step()
