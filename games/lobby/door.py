"""Who may come into a room."""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User, looking_like
from accounts.refusals import Refused
from games.models import Invite, Member, Regular, Room, Seat
from games.models.matches import UNFINISHED

# Those who have no seat wait on the bench.
MAX_MEMBERS = 50


class AccountNeeded(Refused):
    def __init__(self, room: Room) -> None:
        super().__init__(_("This room is for players with an account."))
        self.room = room


class Removed(Refused):
    def __init__(self, reason: str, room: Room | None = None) -> None:
        """`room` is given where its host may yet let the player back."""
        super().__init__(reason)
        self.room = room


class NameTaken(Refused):
    def __init__(self, room: Room, holder: User) -> None:
        super().__init__(_("Someone in this room is already called %(name)s.") % {"name": holder})
        self.room, self.holder = room, holder


def members_of(room: Room) -> QuerySet[Member]:
    return Member.objects.filter(room=room.pk, kicked=False).order_by("joined_at", "pk")


def people_here(room: Room) -> QuerySet[User]:
    """Members, and players who have left the room but could still take their seat back."""
    seated = Seat.objects.filter(match__room=room.pk, match__status__in=UNFINISHED, removed=False)
    inside = Member.objects.filter(room=room.pk, kicked=False)
    return User.objects.filter(Q(pk__in=inside.values("user")) | Q(pk__in=seated.values("user")))


def people_in(room: Room) -> QuerySet[User]:
    """With a kept room's regulars who are elsewhere."""
    if not room.kept:
        return people_here(room)
    return people_here(room) | User.objects.filter(pk__in=room.regulars.values("user"))


def is_regular(room: Room, user_id: int | None) -> bool:
    return room.kept and room.regulars.filter(user=user_id or 0).exists()


def keeper_of(room: Room) -> User | None:
    if not room.kept:
        return None
    regulars = room.regulars.filter(keeps=True).exclude(user__suspended_until__gt=timezone.now())
    return next((regular.user for regular in regulars.select_related("user")), None)


def require_say(room: Room, host: User | None) -> None:
    """Over who belongs. In a kept room, whoever is first into the lobby is its host, and has none."""
    if (keeper := keeper_of(room)) and host != keeper:
        raise Refused(_("Only the member who keeps this room can do that."))


def require_open(room: Room) -> None:
    if room.closed:
        if room.closing_note:
            raise Refused(_("A moderator closed this room: %(why)s") % {"why": room.closing_note})
        raise Refused(_("This room has finished."))


def require_welcome(room: Room, user: User) -> Member | None:
    """Refuses someone who may neither join nor watch. Returns their place, if they have one."""
    require_open(room)
    membership = Member.objects.filter(room=room, user=user).first()
    if membership and membership.kicked:
        raise removal(room, membership.removal_note)
    if not membership and is_blocked_from(room, user.pk):
        raise Refused(_("You cannot join this room."))
    if user.is_guest and not settings.GUESTS:
        raise AccountNeeded(room)
    if user.is_guest and not membership:
        try:
            require_free_name(room, user, user.nickname)
            if not room.admits_guests:
                raise AccountNeeded(room)
        except Refused:
            if not people_in(room).filter(pk=user.pk).exists():  # they may still have a seat
                raise
    return membership


def removal(room: Room, note: str = "") -> Removed:
    if note:
        return Removed(_("A moderator removed you from this room: %(why)s") % {"why": note})
    return Removed(_("The host removed you from this room."), room)


def require_free_name(room: Room, guest: User, nickname: str) -> None:
    namesakes = User.objects.filter(looking_like(nickname)).exclude(pk=guest.pk)
    # A guest first, as that place may be the asker's own.
    if namesakes.exists() and (holder := (people_in(room) & namesakes).order_by("-is_guest").first()):
        raise NameTaken(room, holder)


def require_place(room: Room, user: User | None) -> None:
    """`user` is None for someone who has yet to sign in."""
    if user and is_regular(room, user.pk):
        return
    if room.locked and not (user and _has_hosts_invite(room, user)):
        raise Refused(_("This room is locked."))
    if is_full(room):
        raise Refused(_("This room is full."))


def obstacle_for(room: Room, user: User | None) -> str:
    try:
        require_place(room, user)
    except Refused as refusal:
        return str(refusal)
    return ""


def is_full(room: Room) -> bool:
    return _belonging(room).count() >= MAX_MEMBERS


def is_blocked_from(room: Room, user_id: int) -> bool:
    blocks = Block.objects.filter(blocked=user_id)
    is_blocked = blocks.exists() and blocks.filter(blocker__in=_belonging(room).values("user")).exists()
    return is_blocked and not is_regular(room, user_id)


def _belonging(room: Room) -> QuerySet[Regular] | QuerySet[Member]:
    return room.regulars.all() if room.kept else members_of(room)


def _has_hosts_invite(room: Room, user: User) -> bool:
    return Invite.objects.filter(room=room, recipient=user, sender=room.host_id).exists()
