"""A room that is kept: its regulars belong to it all year, and come and go in its lobby."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import BarredName, Block, User, looking_like
from accounts.refusals import Refused
from games.lobby import door, removals, rooms
from games.models import Match, Member, Regular, Room, Seat, StopReason
from games.models.matches import UNFINISHED
from games.play import ending
from games.play.outages import ago
from games.stats.tally import SITTING

UNUSED_FOR = timedelta(days=365)
# Someone who has gone from the lobby for this long is no longer dealt in.
GONE_AFTER = timedelta(minutes=30)
MOST_ROOMS = 20


def rooms_of(user_id: int | None) -> QuerySet[Room]:
    return Room.objects.filter(regulars__user=user_id or 0, closed=False).order_by("-touched_at")


def keep(room: Room, host: User | None, typed: str, admit_guests: bool = False) -> None:
    """Its months turn in the zone that is active."""
    if host is None or host.is_guest:
        raise Refused(_("Keeping a room takes an account."))
    with rooms.changing(room, host):
        if room.kept:  # a second press
            return
        if rooms_of(host.pk).count() >= MOST_ROOMS:
            raise Refused(_("You already belong to %(limit)s kept rooms.") % {"limit": MOST_ROOMS})
        room.kept, room.name, room.zone = True, _name(typed), timezone.get_current_timezone_name()
        room.admits_guests |= admit_guests
        Regular.objects.create(room=room, user=host, keeps=True, shares_from=timezone.localdate())
        for member in door.members_of(room).exclude(user=host):
            Regular.objects.create(room=room, user_id=member.user_id)


def rename(room: Room, keeper: User, typed: str) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        room.name = _name(typed)


def set_door(room: Room, keeper: User, **switches: bool) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        rooms.switch_door(room, **switches)


def remove(room: Room, keeper: User, user_id: int) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        if user_id != keeper.pk and room.regulars.filter(user=user_id).exists():
            removals.expel(room, user_id)


def let_back(room: Room, keeper: User, user_id: int) -> None:
    """As a member who is not in the lobby."""
    with rooms.changing(room):
        _require_keeper(room, keeper)
        if removals.removed_by_host(room).filter(user=user_id).exists():
            removals.let_back(room, keeper, user_id)
            room.members.filter(user=user_id).delete()
            rooms.settle_host(room)


def stop_keeping(room: Room, keeper: User) -> None:
    with rooms.changing(room):
        _require_keeper(room, keeper)
        room.regulars.all().delete()
        # Or an ordinary room's tally would show the whole year to any visitor.
        room.matches.filter(finished_at__lt=timezone.now() - SITTING).update(room=None)
        room.cups.filter(ended_at__lt=timezone.now() - SITTING).update(room=None)
        rooms.settle_host(room)


def leave(room: Room, user: User) -> None:
    """For good, and the lobby too."""
    with rooms.changing(room):
        room.regulars.filter(user=user).delete()
        for match in rooms.tables(room):
            ending.remove_player(match.pk, user.pk)
        rooms.leave(room, user)


def leave_all(user: User) -> None:
    for room in rooms_of(user.pk).order_by("pk"):
        leave(room, user)
    Regular.objects.filter(user=user).delete()  # of rooms that have closed


def note_visit(room: Room, user: User) -> bool:
    """To a page that says what is shared. Returns whether this is the day on which they were first told."""
    own, now = room.regulars.filter(user=user), timezone.now()
    if (regular := own.first()) is None:
        return False
    if room.touched_at < now - timedelta(days=1):
        Room.objects.filter(pk=room.pk).update(touched_at=now)
    if regular.shares_from is None:
        own.update(shares_from=timezone.localdate())
    return regular.shares_from in (None, timezone.localdate())


def in_good_standing(room: Room) -> QuerySet[Regular]:
    regulars = room.regulars.exclude(user__suspended_until__gt=timezone.now())
    return regulars.select_related("user").order_by("pk")


def seen_by(room: Room, viewer: User) -> list[Regular]:
    """A block hides each of the two from the other."""
    blocks = Block.objects.filter(Q(blocker=viewer) | Q(blocked=viewer)).values_list("blocker", "blocked")
    estranged = {user_id for pair in blocks for user_id in pair} - {viewer.pk}
    return list(in_good_standing(room).exclude(user__in=estranged))


def sharers(members: list[Regular]) -> set[int]:
    return {member.user_id for member in members if member.shares_from}


def opens_replay(match: Match, viewer: User) -> bool:
    """To a member, while all who played it are members too, or have been erased."""
    room = rooms_of(viewer.pk).filter(pk=match.room_id or 0).first()
    players = match.seats.filter(user__deleted=False)
    return room is not None and not players.exclude(user__in=sharers(seen_by(room, viewer))).exists()


def empty_lobbies(idle_for: timedelta) -> None:
    """Of those who have gone. A game or a cup holds its people, until all has been idle for this long."""
    gone, idle = ago(GONE_AFTER), ago(idle_for)
    stale = Member.objects.filter(kicked=False, seen_at__lt=gone).values("room")
    in_use = Q(pk__in=stale) | Q(pk__in=Match.objects.unfinished().values("room"))
    for room in Room.objects.filter(in_use, kept=True, closed=False):
        leaving = door.members_of(room).filter(seen_at__lt=gone)
        is_idle = not (
            _has_played_since(room, idle) or door.members_of(room).filter(seen_at__gt=idle).exists()
        )
        if not is_idle and rooms.contest_page(room):
            continue
        if not is_idle and (rooms.tables(room) or _has_played_since(room, gone)):
            playing = Seat.objects.filter(match__room=room, match__status__in=UNFINISHED, away=False)
            leaving = leaving.exclude(user__seen_at__gt=gone).exclude(
                user__in=playing.filter(cpu="").values("user")
            )
        if is_idle or leaving.exists():
            with rooms.changing(room):
                for match in rooms.tables(room) if is_idle else ():
                    ending.stop(match.pk, StopReason.ABANDONED)
                leaving.delete()
                room.run_from_screen &= not is_idle
                rooms.settle_host(room)


def _has_played_since(room: Room, moment: datetime) -> bool:
    return room.matches.filter(Q(prompt_at__gt=moment) | Q(finished_at__gt=moment)).exists()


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
