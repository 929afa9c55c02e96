"""A room that is kept: its regulars belong to it all year, and come and go in its lobby."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import BarredName, Block, User, looking_like
from accounts.refusals import Refused
from games.lobby import door, removals, rooms
from games.models import Match, Regular, Room, StopReason
from games.play import ending
from games.play.outages import ago

UNUSED_FOR = timedelta(days=365)
# Someone who has gone from the lobby for this long is no longer dealt in.
GONE_AFTER = timedelta(minutes=30)
MOST_ROOMS = 20


def rooms_of(user_id: int | None) -> QuerySet[Room]:
    return Room.objects.filter(regulars__user=user_id or 0, closed=False).order_by("-touched_at")


def keep(room: Room, host: User | None, typed: str) -> None:
    """Its months turn in the zone that is active."""
    if host is None or host.is_guest:
        raise Refused(_("Keeping a room takes an account."))
    with rooms.changing(room, host):
        if room.kept:  # a second press
            return
        if rooms_of(host.pk).count() >= MOST_ROOMS:
            raise Refused(_("You already belong to %(limit)s kept rooms.") % {"limit": MOST_ROOMS})
        room.kept, room.name, room.zone = True, _name(typed), timezone.get_current_timezone_name()
        Regular.objects.create(room=room, user=host, shares_from=timezone.localdate())
        for member in door.members_of(room).exclude(user=host):
            Regular.objects.create(room=room, user_id=member.user_id)


def rename(room: Room, keeper: User, typed: str) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        room.name = _name(typed)


def lock(room: Room, keeper: User, locked: bool) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        rooms.set_door(room, None, locked=locked)


def remove(room: Room, keeper: User, user_id: int) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        if user_id != keeper.pk and room.regulars.filter(user=user_id).exists():
            removals.expel(room, user_id)


def stop_keeping(room: Room, keeper: User) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        room.regulars.all().delete()
        rooms.settle_host(room)


def leave(room: Room, user: User) -> None:
    """For good, and the lobby too."""
    with rooms.changing(room):
        room.regulars.filter(user=user).delete()
        rooms.leave(room, user)


def note_visit(room: Room, user: User) -> bool:
    """To a page that says what is shared. Returns whether this is the day on which they were first told."""
    own, now = room.regulars.filter(user=user), timezone.now()
    if room.touched_at < now - timedelta(days=1):
        Room.objects.filter(pk=room.pk).update(touched_at=now)
    if (regular := own.first()) and regular.shares_from is None:
        own.update(shares_from=timezone.localdate())
    return regular is not None and regular.shares_from in (None, timezone.localdate())


def seen_by(room: Room, viewer: User) -> list[Regular]:
    """A block hides each of the two from the other."""
    blocks = Block.objects.filter(Q(blocker=viewer) | Q(blocked=viewer)).values_list("blocker", "blocked")
    estranged = {user_id for pair in blocks for user_id in pair} - {viewer.pk}
    return list(room.regulars.exclude(user__in=estranged).select_related("user").order_by("pk"))


def sharers(members: list[Regular]) -> set[int]:
    return {member.user_id for member in members if member.shares_from}


def opens_replay(match: Match, viewer: User) -> bool:
    """To a member, while all who played it are members too, or have been erased."""
    room = rooms_of(viewer.pk).filter(pk=match.room_id or 0).first()
    players = match.seats.filter(user__deleted=False)
    return room is not None and not players.exclude(user__in=sharers(seen_by(room, viewer))).exists()


def empty_lobbies(idle_for: timedelta) -> None:
    """A game or a cup that is going on holds its lobby, until that has been idle for as long as given."""
    gone, idle = ago(GONE_AFTER), ago(idle_for)
    stale = Q(members__kicked=False, members__seen_at__lt=gone) | Q(matches__in=Match.objects.unfinished())
    for room in Room.objects.filter(stale, kept=True, closed=False).distinct():
        since = idle if rooms.tables(room) or rooms.contest_page(room) else gone
        if room.matches.filter(Q(prompt_at__gt=since) | Q(finished_at__gt=since)).exists():
            continue
        if since == idle and door.members_of(room).filter(seen_at__gt=idle).exists():
            continue
        with rooms.changing(room):
            for match in rooms.tables(room) if since == idle else ():
                ending.stop(match.pk, StopReason.ABANDONED)
            if not rooms.tables(room):
                door.members_of(room).filter(seen_at__lt=gone).delete()
                rooms.settle_host(room)


def _require_keeper(room: Room, user: User) -> None:
    door.require_open(room)
    if door.keeper_of(room) != user:
        raise Refused(_("Only the member who keeps this room can do that."))


def _name(typed: str) -> str:
    if not nicknames.is_fit_to_show(name := nicknames.tidy(typed)):
        raise Refused(
            _("A room’s name has 1 to %(limit)s visible characters.") % {"limit": nicknames.MAX_LENGTH}
        )
    if BarredName.objects.filter(looking_like(name)).exists():
        raise Refused(_("A moderator took that name away. Choose another."))
    return name
