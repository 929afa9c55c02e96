"""Clears away what nobody will come back to."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.lobby import invites, rooms
from games.models import Invite, Match, Member, Room, Seat, StopReason, Ticket, Upload
from games.play import ending
from games.wakeups import PAUSE_SECONDS

TICKET_AGE = timedelta(minutes=5)
IDLE_ROOM = timedelta(hours=12)
CLOSED_ROOM_AGE = timedelta(days=7)
UPLOAD_AGE = timedelta(days=1)
GUEST_GAME_AGE = timedelta(days=30)
BATCH = 200


def clean_up() -> None:
    now = timezone.now()
    Ticket.objects.filter(present_until__lt=now - TICKET_AGE).delete()
    Invite.objects.filter(sent_at__lt=now - invites.LIFETIME).delete()
    Upload.objects.filter(created_at__lt=now - UPLOAD_AGE).delete()
    Session.objects.filter(expire_date__lt=now).delete()

    online = Match.objects.unfinished().online()
    # With no clock, nothing else notices that everyone has closed the page.
    lately = now - timedelta(seconds=PAUSE_SECONDS)
    attended = Exists(Seat.objects.filter(match=OuterRef("pk"), user__seen_at__gt=lately))
    deserted = Q(~attended, due_at=None, prompt_at__lt=lately)
    for match in online.filter(deserted | Q(prompt_at__lt=now - IDLE_ROOM)):
        ending.stop(match.pk, StopReason.ABANDONED)
    in_use = Exists(Member.objects.filter(room=OuterRef("pk"), seen_at__gt=now - IDLE_ROOM))
    for room in Room.objects.filter(~in_use, closed=False, touched_at__lt=now - IDLE_ROOM):
        if not rooms.live_match(room):
            rooms.close(room)
    Room.objects.filter(closed=True, touched_at__lt=now - CLOSED_ROOM_AGE).delete()

    of_guests = Seat.objects.filter(guest__gt="").values("match")
    abandoned = Match.objects.unfinished().filter(pk__in=of_guests, prompt_at__lt=now - GUEST_GAME_AGE)
    Match.objects.filter(pk__in=list(abandoned.values_list("pk", flat=True)[:BATCH])).delete()
