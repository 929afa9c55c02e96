"""Moves what a guest has to whoever they turn out to be. Whatever hangs on a seat goes with it.

Seats keep their `as_guest` mark, so these games stay off the leaderboards.
A test holds this against every relation to `User`, so that a new one cannot be forgotten.
"""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import friends
from accounts.models import Block, User
from games.kind import KINDS
from games.lobby import door, moderation, removals, rooms
from games.models import (
    HostSettings,
    Match,
    Member,
    ModerationAction,
    Plan,
    PostedDeal,
    Regular,
    Report,
    Result,
    Room,
    Seat,
    SeatClaim,
    SeatMove,
)
from games.models.matches import UNFINISHED
from games.play import ending
from games.store import log


@transaction.atomic
def into_account(guest: User, user: User) -> None:
    """There is no push: a page that reloaded before the new cookie came would lose the session."""
    # This also locks the guest, so that of two tabs that sign in at once only one inherits.
    if not User.objects.filter(pk=guest.pk, is_active=True).update(is_active=False, heir=user):
        return
    inside, belonging = (model.objects.filter(user=guest).values("room") for model in (Member, Regular))
    theirs = Room.objects.filter(Q(pk__in=inside) | Q(pk__in=belonging) | Q(host=guest))
    for room in theirs.select_for_update(no_key=True).order_by("pk"):
        _move_membership(room, guest, user)
    _move_seats(Seat.objects.filter(user=guest), user)
    _move_record(guest, user)
    Block.objects.filter(blocked=guest).delete()
    Report.objects.filter(reporter=guest).update(reporter=user)
    for role in ("former", "heir", "judge"):
        SeatMove.objects.filter(**{role: guest}).update(**{role: user})
    if not HostSettings.objects.filter(user=user).exists():
        HostSettings.objects.filter(user=guest).update(user=user)
    HostSettings.objects.filter(user=guest).delete()
    SeatClaim.objects.filter(Q(holder=guest) | Q(claimant=guest)).delete()
    User.objects.filter(heir=guest).update(heir=user)
    User.objects.filter(pk=user.pk, face="", date_joined__gt=guest.date_joined).update(face=guest.face)
    if user.is_suspended:
        moderation.withdraw(user, user.suspension_reason)


def within_room(room: Room, guest: User, heir: User) -> None:
    """A host's word counts in their own room only, so the guest's other games stay. Lock the room first."""
    _move_membership(room, guest, heir)
    theirs = Q(match__room=room)
    if since := room.regulars.filter(user=heir).values_list("shares_from", flat=True).first():
        theirs |= Q(match__day__gte=since) & ~Q(match__status__in=UNFINISHED)  # which its tables show
    _move_seats(Seat.objects.filter(theirs, user=guest), heir)
    _move_record(guest, heir)
    if not any(model.objects.filter(user=guest).exists() for model in (Seat, Member, Regular)):
        User.objects.filter(pk=guest.pk).update(heir=heir)  # until they come into a room again
    User.objects.filter(pk=heir.pk).update(heir=None)


def _move_membership(room: Room, guest: User, heir: User) -> None:
    if door.is_regular(room, heir.pk):  # which is a place of their own, in the lobby or not
        room.members.filter(user=guest, kicked=True).delete()
    if (own := room.members.filter(user=heir).first()) is None:
        room.members.filter(user=guest).update(user=heir)
        lineup = [heir.pk if user_id == guest.pk else user_id for user_id in room.plan.lineup]
        Plan.objects.filter(room=room).update(lineup=lineup)
    else:
        if own.kicked:  # coming back as a guest does not undo a removal
            removals.expel(room, guest.pk, own.removal_note)
        with rooms.changing(room):
            room.members.filter(user=guest).delete()
    Room.objects.filter(pk=room.pk, host=guest).update(host=heir)
    _move_regular(room, guest, heir)


def _move_regular(room: Room, guest: User, heir: User) -> None:
    if room.members.filter(user=heir, kicked=True).exists():
        room.regulars.filter(user__in=(guest, heir)).delete()
    elif own := room.regulars.filter(user=heir).first():
        posts = PostedDeal.objects.filter(poster__room=room, poster__user=guest)
        posts.update(poster=own)
        room.regulars.filter(user=guest).delete()
    else:
        room.regulars.filter(user=guest).update(user=heir)
    if room.kept:
        rooms.settle_keeper(room)


def _move_seats(seats: QuerySet[Seat], heir: User) -> None:
    # This also locks them, so that a game which ends just now gives its result to the heir.
    log.amend(Match.objects.unfinished().filter(pk__in=seats.values("match")))
    for kind in KINDS.values():
        kind.parts.before_merging(Seat.objects.filter(user=heir), seats)
    # Nobody has two seats at one table, so there the guest's goes to a CPU.
    shared = Match.objects.of(heir.pk)
    for match_id, guest_id in seats.filter(match__in=shared.unfinished()).values_list("match", "user"):
        ending.remove_player(match_id, guest_id)
    seats = seats.exclude(match__in=shared)
    Result.objects.filter(seat__in=seats).update(user=heir)
    seats.update(user=heir)


def _move_record(guest: User, heir: User) -> None:
    """Nobody sheds a report or a block by changing who they are."""
    Report.objects.filter(subject=guest).update(subject=heir)
    ModerationAction.objects.filter(player=guest).update(player=heir)
    for block in Block.objects.filter(blocked=guest).exclude(blocker=heir):
        if friends.relation(block.blocker, heir) != "friend":
            Block.objects.get_or_create(blocker=block.blocker, blocked=heir)
