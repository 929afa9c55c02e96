"""Clears away what nobody will come back to. Ages count only the time that the site was up."""

import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.kind import KINDS
from games.lobby import guests, invites, kept, rooms, seat_claims
from games.models import Invite, Match, Member, Room, Seat, StopReason, Upload
from games.play import ending, outages
from games.play.outages import ago
from games.store.slow import short_write

IDLE_ROOM = timedelta(hours=12)
CLOSED_ROOM_AGE = timedelta(days=7)
UPLOAD_AGE = timedelta(days=1)
GUEST_GAME_AGE = timedelta(days=30)
BATCH = 25
# It runs every two minutes, and works for as long as there is work, up to this.
DUTY_SECONDS = 100


def clean_up() -> None:
    _pull_back_times()
    for kind in KINDS.values():
        kind.parts.clean_up()
    invites.expire()
    seat_claims.expire()
    Upload.objects.filter(created_at__lt=ago(UPLOAD_AGE)).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    _stop_deserted_games()
    kept.empty_lobbies(IDLE_ROOM)
    _close_idle_rooms()
    until = time.monotonic() + DUTY_SECONDS
    for step in (_delete_abandoned_games, guests.forget_the_absent):
        while step(BATCH) and time.monotonic() < until:
            pass
    outages.forget_before(ago(kept.UNUSED_FOR))


def _delete_abandoned_games(at_most: int) -> bool:
    of_guests = Seat.objects.filter(user__is_guest=True, match=OuterRef("pk"))
    abandoned = Match.objects.unfinished().filter(Exists(of_guests), prompt_at__lt=ago(GUEST_GAME_AGE))
    doomed = list(abandoned.values_list("pk", flat=True)[:at_most])
    with short_write():
        Match.objects.filter(pk__in=doomed).delete()
    return bool(doomed)


def _pull_back_times() -> None:
    outages.pull_back(Invite.objects.all(), "sent_at")
    outages.pull_back(Member.objects.all(), "seen_at")
    outages.pull_back(Room.objects.filter(closed=False), "touched_at")
    for field in ("seen_at", "played_at"):
        outages.pull_back(User.objects.all(), field)


def _stop_deserted_games() -> None:
    """A room's game waits for as long as its room does."""
    for match in Match.objects.unfinished().online().filter(room=None, prompt_at__lt=ago(IDLE_ROOM)):
        ending.stop(match.pk, StopReason.ABANDONED)


def _close_idle_rooms() -> None:
    idle_since = ago(IDLE_ROOM)
    in_use = Exists(Member.objects.filter(room=OuterRef("pk"), seen_at__gt=idle_since))
    playing = Exists(Match.objects.unfinished().filter(room=OuterRef("pk"), prompt_at__gt=idle_since))
    lapsed = Q(kept=False) | Q(touched_at__lt=ago(kept.UNUSED_FOR))
    for room in Room.objects.filter(~in_use, ~playing, lapsed, closed=False, touched_at__lt=idle_since):
        rooms.close(room)
    Room.objects.filter(closed=True, touched_at__lt=ago(CLOSED_ROOM_AGE)).delete()
