"""Clears away what nobody will come back to. Ages count only the time that the site was up."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.lobby import guests, invites, rooms, seat_claims
from games.models import Invite, Match, Member, Room, Seat, StopReason, Ticket, Upload
from games.play import ending, outages
from games.play.outages import ago
from games.play.wakeups import PAUSE_SECONDS

TICKET_AGE = timedelta(minutes=5)
IDLE_ROOM = timedelta(hours=12)
CLOSED_ROOM_AGE = timedelta(days=7)
UPLOAD_AGE = timedelta(days=1)
GUEST_GAME_AGE = timedelta(days=30)
BATCH = 200


def clean_up() -> None:
    _pull_back_times()
    Ticket.objects.filter(present_until__lt=ago(TICKET_AGE)).delete()
    invites.expire()
    seat_claims.expire()
    Upload.objects.filter(created_at__lt=ago(UPLOAD_AGE)).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    _stop_deserted_games()
    _close_idle_rooms()
    guests.forget_the_absent(BATCH)

    of_guests = Seat.objects.filter(Q(guest__gt="") | Q(user__is_guest=True)).values("match")
    abandoned = Match.objects.unfinished().filter(pk__in=of_guests, prompt_at__lt=ago(GUEST_GAME_AGE))
    Match.objects.filter(pk__in=list(abandoned.values_list("pk", flat=True)[:BATCH])).delete()
    outages.forget_before(ago(GUEST_GAME_AGE))


def _pull_back_times() -> None:
    outages.pull_back(Invite.objects.all(), "sent_at")
    outages.pull_back(Member.objects.all(), "seen_at")
    outages.pull_back(Room.objects.filter(closed=False), "touched_at")
    for field in ("seen_at", "played_at"):
        outages.pull_back(User.objects.all(), field)


def _stop_deserted_games() -> None:
    # With no clock, nothing else notices that everyone has closed the page.
    lately = ago(timedelta(seconds=PAUSE_SECONDS))
    attended = Exists(Seat.objects.filter(match=OuterRef("pk"), user__seen_at__gt=lately))
    deserted = Q(~attended, due_at=None, prompt_at__lt=lately)
    for match in Match.objects.unfinished().online().filter(deserted | Q(prompt_at__lt=ago(IDLE_ROOM))):
        ending.stop(match.pk, StopReason.ABANDONED)


def _close_idle_rooms() -> None:
    idle_since = ago(IDLE_ROOM)
    in_use = Exists(Member.objects.filter(room=OuterRef("pk"), seen_at__gt=idle_since))
    for room in Room.objects.filter(~in_use, closed=False, touched_at__lt=idle_since):
        if not rooms.live_match(room):
            rooms.close(room)
    Room.objects.filter(closed=True, touched_at__lt=ago(CLOSED_ROOM_AGE)).delete()
