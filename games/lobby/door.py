"""Who may come into a room."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.refusals import Refused
from games.models import Invite, Member, Room

# Those who have no seat wait on the bench.
MAX_MEMBERS = 50


def members_of(room: Room) -> QuerySet[Member]:
    return Member.objects.filter(room=room, kicked=False).order_by("joined_at", "pk")


def require_open(room: Room) -> None:
    if room.closed:
        if room.closing_note:
            raise Refused(_("A moderator closed this room: %(why)s") % {"why": room.closing_note})
        raise Refused(_("This room has finished."))


def require_welcome(room: Room, user: User) -> None:
    """Refuses someone who may neither join nor watch."""
    require_open(room)
    membership = Member.objects.filter(room=room, user=user).first()
    if membership and membership.kicked:
        if membership.removal_note:
            raise Refused(
                _("A moderator removed you from this room: %(why)s") % {"why": membership.removal_note}
            )
        raise Refused(_("The host removed you from this room."))
    if not membership and is_blocked_from(room, user.pk) and not _has_hosts_invite(room, user):
        raise Refused(_("You cannot join this room."))


def require_place(room: Room, user: User | None) -> None:
    """`user` is None for someone who has yet to sign in."""
    if room.locked and not (user and _has_hosts_invite(room, user)):
        raise Refused(_("This room is locked."))
    if is_full(room):
        raise Refused(_("This room is full."))


def is_full(room: Room) -> bool:
    return members_of(room).count() >= MAX_MEMBERS


def is_blocked_from(room: Room, user_id: int) -> bool:
    return Block.objects.filter(blocker__in=members_of(room).values("user"), blocked=user_id).exists()


def _has_hosts_invite(room: Room, user: User) -> bool:
    return Invite.objects.filter(room=room, recipient=user, sender=room.host_id).exists()
