"""Giving a place in a room back to a guest whose browser has forgotten it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import ONLINE_WITHIN, User
from accounts.refusals import Refused
from games.lobby import door, hand_over, rooms
from games.models import Member, Room, SeatClaim
from games.play import ending, outages, push

LIFETIME = timedelta(minutes=15)


def make(room: Room, claimant: User, holder: User) -> None:
    if not holder.is_guest:
        raise Refused(_("That player has an account. If it is yours, sign in."))
    if not SeatClaim.objects.filter(room=room, claimant=claimant, holder=holder, refused=False).exists():
        throttle.spend("seat claim by address", claimant.address_key)
        withdraw(room, claimant)
        SeatClaim.objects.get_or_create({"holder": holder}, room=room, claimant=claimant)
        _tell(room)


def withdraw(room: Room, claimant: User) -> None:
    if SeatClaim.objects.filter(room=room, claimant=claimant).delete()[0]:
        _tell(room)


def drop_all_of(guest: User) -> None:
    """Those that they made, and those to their places."""
    for claim in SeatClaim.objects.filter(Q(holder=guest) | Q(claimant=guest)).select_related("room"):
        _tell(claim.room, claim.claimant_id)
        claim.delete()


def to_be_judged_by(user: User) -> QuerySet[SeatClaim]:
    """The host judges. When the lost place is the host's own, any member may, once the host is silent."""
    theirs = Member.objects.filter(user=user, kicked=False, room__closed=False).values("room")
    host_is_lost = Q(holder=F("room__host"), holder__seen_at__lt=outages.ago(ONLINE_WITHIN))
    claims = SeatClaim.objects.filter(Q(room__host=user) | host_is_lost, room__in=theirs, refused=False)
    return claims.select_related("holder", "room").order_by("pk")


@transaction.atomic
def judge(room: Room, user: User, claim_id: int, granted: bool) -> None:
    """A claim that is already settled, as by a second press, is left so."""
    # People before their room, as in signing in.
    parties = SeatClaim.objects.filter(room=room, pk=claim_id).values_list("holder", "claimant").first()
    list(User.objects.filter(pk__in=parties or ()).select_for_update(no_key=True).order_by("pk"))
    room = Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    if (claim := to_be_judged_by(user).filter(room=room, pk=claim_id).first()) is None:
        return
    _tell(room, claim.claimant_id)
    inside = door.people_in(room)
    is_possible = inside.filter(pk=claim.holder_id).exists() and not inside.filter(pk=claim.claimant_id)
    if granted and is_possible and claim.claimant.is_active and not claim.claimant.is_suspended:
        _give_back(room, claim.holder, claim.claimant)
    else:
        SeatClaim.objects.filter(pk=claim.pk).update(refused=True)


def expire() -> None:
    for claim in SeatClaim.objects.filter(made_at__lt=outages.ago(LIFETIME)).select_related("room"):
        withdraw(claim.room, claim.claimant)


def _give_back(room: Room, holder: User, claimant: User) -> None:
    SeatClaim.objects.filter(room=room, holder=holder).delete()
    User.objects.filter(pk=claimant.pk).update(face=holder.face)
    hand_over.within_room(room, holder, claimant)
    if match := rooms.live_match(room):
        ending.redraw(match.pk)
    push.recheck(push.user_group(holder.pk))
    push.announce(push.room_group(room.pk), "changed")


def _tell(room: Room, *others: int) -> None:
    push.notify([*door.members_of(room).values_list("user", flat=True), *others])
