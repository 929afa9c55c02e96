"""Giving a place in a room back to a guest whose browser has forgotten it."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import ONLINE_WITHIN, User
from accounts.refusals import Refused
from games.lobby import door, merging, rooms
from games.models import Member, Regular, Room, SeatClaim, SeatMove
from games.play import ending, outages, push

# A kept room's keeper may be asleep.
LIFETIME, LIFETIME_IF_KEPT = timedelta(minutes=15), timedelta(days=1)
# Going from one page to the next takes less than this.
BETWEEN_PAGES = timedelta(seconds=3)
# The room hears of a seat that has moved for the first. The browser that lost it may be asleep.
NEWS_LASTS, LOSS_IS_TOLD = timedelta(seconds=30), timedelta(days=1)


def make(room: Room, claimant: User, holder: User) -> None:
    if not holder.is_guest:
        raise Refused(_("That player has an account. If it is yours, sign in."))
    if not SeatClaim.objects.filter(room=room, claimant=claimant, holder=holder, refused=False).exists():
        throttle.spend_shared("seat claim", f"user {claimant.pk}", claimant.address_key)
        withdraw(room, claimant)
        SeatClaim.objects.get_or_create({"holder": holder}, room=room, claimant=claimant)
        _tell(room, holder.pk)


def withdraw(room: Room, claimant: User) -> None:
    if SeatClaim.objects.filter(room=room, claimant=claimant).delete()[0]:
        _tell(room)


def drop_all_of(guest: User) -> None:
    """Those that they made, and those to their places."""
    for claim in SeatClaim.objects.filter(Q(holder=guest) | Q(claimant=guest)).select_related("room"):
        _tell(claim.room, claim.claimant_id)
        claim.delete()


def to_be_judged_by(user: User) -> QuerySet[SeatClaim]:
    """By the place's holder, and the keeper or else the host. A host's own place is for any member."""
    theirs = Member.objects.filter(user=user, kicked=False, room__closed=False).values("room")
    keepers = Regular.objects.filter(keeps=True, room__closed=False)
    as_host = Q(room__in=theirs) & (Q(room__host=user) | Q(holder=F("room__host")))
    as_keeper = Q(room__in=keepers.filter(user=user).values("room"))
    judged = Q(holder=user) | as_keeper | (as_host & ~Q(room__in=keepers.values("room")))
    claims = SeatClaim.objects.filter(judged, refused=False)
    return claims.select_related("holder", "room").order_by("pk")


def open_in(room: Room) -> QuerySet[SeatClaim]:
    """For the browser that opened a game night, which judges as None."""
    return (
        SeatClaim.objects.filter(room=room, room__kept=False, refused=False)
        .select_related("holder", "room")
        .order_by("pk")
    )


def may_grant(user: User | None, claim: SeatClaim) -> bool:
    """Whoever grants a seat could be the one asking for it, and would see its hand."""
    return user == claim.holder or not with_a_page_open([claim.holder])


def with_a_page_open(people: Iterable[User]) -> set[User]:
    closed, silent = outages.ago(BETWEEN_PAGES), outages.ago(ONLINE_WITHIN)
    return {
        p for p in people if p.seen_at and p.seen_at > silent and not (p.closed_at and p.closed_at < closed)
    }


def note_page(guest_id: int, is_open: bool) -> None:
    """A guest's first page has opened, or their last has closed."""
    changed = User.objects.filter(pk=guest_id, closed_at__isnull=not is_open)
    changed.update(closed_at=None if is_open else timezone.now())


def moves_to_tell(user: User) -> QuerySet[SeatMove]:
    theirs = Member.objects.filter(user=user, kicked=False).values("room")
    is_news = Q(room__in=theirs, at__gt=timezone.now() - NEWS_LASTS) & ~Q(heir=user) & ~Q(former=user)
    is_loss = Q(former=user, room__closed=False) & ~Q(room__in=theirs)
    return (
        SeatMove.objects.filter(is_news | is_loss).select_related("room", "former", "judge").order_by("-pk")
    )


def news_of(room: Room) -> QuerySet[SeatMove]:
    return SeatMove.objects.filter(room=room, at__gt=timezone.now() - NEWS_LASTS).select_related(
        "former", "judge"
    )


def room_lost_by(user_id: int | None, match_id: str) -> Room | None:
    moved = SeatMove.objects.filter(former=user_id or 0, room__matches=match_id, room__closed=False)
    return Room.objects.filter(pk__in=moved.values("room")).first()


@transaction.atomic
def judge(room: Room, user: User | None, claim_id: int, granted: bool) -> None:
    """A claim that is already settled, as by a second press, is left so."""
    # People before their room, as in signing in.
    parties = SeatClaim.objects.filter(room=room, pk=claim_id).values_list("holder", "claimant").first()
    list(User.objects.filter(pk__in=parties or ()).select_for_update(no_key=True).order_by("pk"))
    room = Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    claims = to_be_judged_by(user) if user else open_in(room)
    if (claim := claims.filter(room=room, pk=claim_id).first()) is None:
        return
    if not may_grant(user, claim) and (granted or (user and user.pk != room.host_id and not room.kept)):
        raise Refused(_("%(name)s still has a page open, so only they can agree.") % {"name": claim.holder})
    _tell(room, claim.claimant_id, claim.holder_id)
    inside = door.people_in(room)
    is_possible = inside.filter(pk=claim.holder_id).exists() and not inside.filter(pk=claim.claimant_id)
    if granted and is_possible and claim.claimant.is_active and not claim.claimant.is_suspended:
        _give_back(room, claim.holder, claim.claimant)
        SeatMove.objects.create(room=room, former=claim.holder, heir=claim.claimant, judge=user)
    else:
        SeatClaim.objects.filter(pk=claim.pk).update(refused=True)


def expire() -> None:
    SeatMove.objects.filter(at__lt=outages.ago(LOSS_IS_TOLD)).delete()
    lapsed = Q(room__kept=False, made_at__lt=outages.ago(LIFETIME)) | Q(
        made_at__lt=outages.ago(LIFETIME_IF_KEPT)
    )
    for claim in SeatClaim.objects.filter(lapsed).select_related("room"):
        withdraw(claim.room, claim.claimant)


def _give_back(room: Room, holder: User, claimant: User) -> None:
    SeatClaim.objects.filter(room=room, holder=holder).delete()
    User.objects.filter(pk=claimant.pk).update(face=holder.face)
    merging.within_room(room, holder, claimant)
    for match in rooms.tables(room):
        ending.redraw(match.pk)
    push.recheck(push.user_group(holder.pk))
    push.announce(push.room_group(room.pk), "changed")


def _tell(room: Room, *others: int) -> None:
    push.announce(push.room_group(room.pk), "people")
    keeper = room.regulars.filter(keeps=True).values_list("user", flat=True) if room.kept else ()
    push.notify({*door.members_of(room).values_list("user", flat=True), *keeper, *others})
