"""Removing people from a room, and letting them back."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.lobby import door, invites
from games.lobby.rooms import admit, changing, settle_host, tables
from games.models import Member, Regular, Room, Seat
from games.play import ending, push


def removable(room: Room) -> QuerySet[User]:
    return door.people_here(room).exclude(pk=room.host_id or 0).order_by("nickname_key")


def kick(room: Room, host: User | None, user_id: int) -> None:
    with changing(room, host):
        if host and user_id == host.pk:
            raise Refused(_("That is you."))
        door.require_say(room, host)
        # Someone who has left may still be in a cup's standings.
        has_played = Seat.objects.filter(match__room=room, user=user_id).exists()
        is_removed = room.members.filter(user=user_id, kicked=True).exists()
        if (has_played and not is_removed) or door.people_in(room).filter(pk=user_id).exists():
            expel(room, user_id)


def expel(room: Room, user_id: int, note: str = "") -> None:
    with changing(room):
        Member.objects.update_or_create({"kicked": True, "removal_note": note}, room=room, user_id=user_id)
        Regular.objects.filter(room=room, user=user_id).delete()
        invites.dismiss(room, user_id)
        for match in tables(room):
            ending.remove_player(match.pk, user_id, note)
        settle_host(room)
        push.recheck(push.user_group(user_id))


def removed_by_host(room: Room) -> QuerySet[Member]:
    removed = room.members.filter(kicked=True, removal_note="", user__is_active=True)
    return removed.select_related("user").order_by("user__nickname_key")


def let_back(room: Room, host: User | None, user_id: int) -> None:
    """Undoes the host's removal: the player has their place, and may take their seat back."""
    # The keeper need not be in the lobby.
    with changing(room, None if host == door.keeper_of(room) else host):
        if (member := removed_by_host(room).filter(user=user_id).first()) is None:
            return
        door.require_say(room, host)
        if member.user.is_suspended or door.is_blocked_from(room, user_id):
            raise Refused(_("%(name)s cannot be invited to this room just now.") % {"name": member.user})
        if door.is_full(room):
            raise Refused(_("This room is full."))
        try:
            door.require_free_name(room, member.user, member.user.nickname)
        except door.NameTaken as taken:
            raise Refused(str(taken)) from None
        admit(room, user_id)
        for match in tables(room):
            ending.let_back(match.pk, user_id)
        push.announce_to([user_id], "changed")
