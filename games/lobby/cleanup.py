"""Clears away what nobody will come back to. Ages count only the time that the site was up."""

import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.lobby import guests, invites, rooms, seat_claims
from games.models import Invite, Match, Member, Room, Seat, StopReason, Ticket, Upload
from games.play import ending, outages
from games.play.outages import ago
from games.store.slow import short_write

TICKET_AGE = timedelta(minutes=5)
IDLE_ROOM = timedelta(hours=12)
CLOSED_ROOM_AGE = timedelta(days=7)
UPLOAD_AGE = timedelta(days=1)
GUEST_GAME_AGE = timedelta(days=30)
BATCH = 25
# It runs every two minutes, and works for as long as there is work, up to this.
DUTY_SECONDS = 100


def clean_up() -> None:
    _pull_back_times()
    Ticket.objects.filter(present_until__lt=ago(TICKET_AGE)).delete()
    invites.expire()
    seat_claims.expire()
    Upload.objects.filter(created_at__lt=ago(UPLOAD_AGE)).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    _stop_deserted_games()
    _close_idle_rooms()
    until = time.monotonic() + DUTY_SECONDS
    for step in (_delete_games_of_the_absent, guests.forget_the_absent):
        while step(BATCH) and time.monotonic() < until:
            pass
    outages.forget_before(ago(GUEST_GAME_AGE))


def _delete_games_of_the_absent(at_most: int) -> bool:
    """A nameless visitor's games last as long as they keep playing, so that a streak does."""
    long_ago = ago(GUEST_GAME_AGE)
    has_played = Exists(Seat.objects.filter(guest=OuterRef("guest"), match__prompt_at__gt=long_ago))
    of_the_nameless = Seat.objects.filter(~has_played, guest__gt="")
    unfinished = Seat.objects.filter(
        Q(guest__gt="") | Q(user__is_guest=True),
        match__in=Match.objects.unfinished().filter(prompt_at__lt=long_ago),
    )
    doomed = [
        pk
        for seats in (of_the_nameless, unfinished)
        for pk in seats.values_list("match", flat=True)[:at_most]
    ]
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
    for room in Room.objects.filter(~in_use, ~playing, closed=False, touched_at__lt=idle_since):
        rooms.close(room)
    Room.objects.filter(closed=True, touched_at__lt=ago(CLOSED_ROOM_AGE)).delete()
