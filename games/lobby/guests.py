"""Guests' names, which are unique only within a room, and how long a guest is kept."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet

from accounts import lifecycle
from accounts.models import User
from games.lobby import door
from games.models import Match, Member, Regular, Room, Seat
from games.play.outages import ago
from games.store.slow import short_write

KEPT_FOR = timedelta(days=30)
KEPT_WITHOUT_GAMES = timedelta(days=1)


@transaction.atomic
def rename(guest: User, nickname: str) -> None:
    # Signing in and a suspension lock the player and then their rooms, so this takes them in that order.
    User.objects.select_for_update(no_key=True).get(pk=guest.pk)
    for room in rooms_of(guest).select_for_update(no_key=True):
        door.require_free_name(room, guest, nickname)
    lifecycle.rename(guest, nickname)


def rooms_of(user: User) -> QuerySet[Room]:
    member_of = Member.objects.filter(user=user, kicked=False).values("room")
    playing_in = Match.objects.of(user.pk).unfinished().values("room")
    belongs_to = Regular.objects.filter(user=user).values("room")
    theirs = Q(pk__in=member_of) | Q(pk__in=playing_in) | Q(pk__in=belongs_to)
    return Room.objects.filter(theirs, closed=False).order_by("pk")


def forget_the_absent(at_most: int) -> bool:
    """Whether there were any."""
    has_games = Exists(Seat.objects.filter(user=OuterRef("pk")))
    has_a_room = Exists(Member.objects.filter(user=OuterRef("pk"), room__closed=False))
    gone = Q(seen_at__lt=ago(KEPT_FOR)) | Q(~has_games, ~has_a_room, suspended_until=None)
    belongs = Exists(Regular.objects.filter(user=OuterRef("pk"), room__closed=False))
    absent = User.objects.filter(gone, ~belongs, is_guest=True, seen_at__lt=ago(KEPT_WITHOUT_GAMES))[:at_most]
    for guest in absent:
        _forget(guest, at_most)
    return bool(absent)


def _forget(guest: User, games_a_write: int) -> None:
    own = Match.objects.of(guest.pk).alone().values_list("pk", flat=True)
    while some := list(own[:games_a_write]):
        with short_write():
            Match.objects.filter(pk__in=some).delete()
    with short_write():
        lifecycle.delete_account(guest)
        # An empty row stays if other people's games or a report refer to it.
        with suppress(ProtectedError):
            User.objects.filter(pk=guest.pk).delete()
