"""Guests' names, which are unique only within a room, and how long a guest is kept."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q

from accounts import lifecycle
from accounts.models import User
from accounts.visitors import Visitor
from games.lobby import door
from games.models import Match, Member, Room, Seat
from games.models.matches import ONLINE
from games.play.outages import ago

KEPT_FOR = timedelta(days=30)
KEPT_WITHOUT_GAMES = timedelta(days=1)


@transaction.atomic
def rename(guest: User, nickname: str) -> None:
    # Signing in and a suspension lock the player and then their rooms, so this takes them in that order.
    User.objects.select_for_update(no_key=True).get(pk=guest.pk)
    member_of = Member.objects.filter(user=guest, kicked=False).values("room")
    playing_in = Match.objects.of(Visitor(guest.pk)).unfinished().values("room")
    theirs = Room.objects.filter(Q(pk__in=member_of) | Q(pk__in=playing_in), closed=False)
    for room in theirs.select_for_update(no_key=True).order_by("pk"):
        door.require_free_name(room, guest, nickname)
    lifecycle.rename(guest, nickname)


def forget_the_absent(at_most: int) -> None:
    has_games = Exists(Seat.objects.filter(user=OuterRef("pk")))
    has_a_room = Exists(Member.objects.filter(user=OuterRef("pk"), room__closed=False))
    gone = Q(seen_at__lt=ago(KEPT_FOR)) | Q(~has_games, ~has_a_room, suspended_until=None)
    for guest in User.objects.filter(gone, is_guest=True, seen_at__lt=ago(KEPT_WITHOUT_GAMES))[:at_most]:
        _forget(guest)


@transaction.atomic
def _forget(guest: User) -> None:
    Match.objects.of(Visitor(guest.pk)).exclude(mode__in=ONLINE).delete()
    lifecycle.delete_account(guest)
    # An empty row stays if other people's games or a report refer to it.
    with suppress(ProtectedError):
        User.objects.filter(pk=guest.pk).delete()
