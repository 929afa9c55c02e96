"""Rooms: who is in one, what it plays, and starting its games. Each change locks the room's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import Block, User
from accounts.refusals import Refused
from accounts.visitors import Visitor
from games import outages, push
from games.catalog import GAMES, RAINBOW
from games.lobby import invites
from games.models import Match, Member, Mode, Room, StopReason
from games.models.lobby import new_code
from games.play import creation, ending, moves
from games.stats.results import RANKED_RULES

HOST_SILENCE = timedelta(minutes=2)


def members_of(room: Room) -> QuerySet[Member]:
    return Member.objects.filter(room=room, kicked=False).order_by("joined_at", "pk")


def live_match(room: Room) -> Match | None:
    return Match.objects.unfinished().filter(room=room).first()


@transaction.atomic
def create(host: User) -> Room:
    code = new_code()
    while Room.objects.filter(code=code).exists():
        code = new_code()
    room = Room.objects.create(
        code=code, host=host, game=RAINBOW.slug, options=RANKED_RULES, seats=4, clock=30, level="normal"
    )
    Member.objects.create(room=room, user=host)
    return room


def require_welcome(room: Room, user: User) -> None:
    """Refuses someone who may neither join nor watch."""
    if room.closed:
        if room.closing_note:
            raise Refused(_("A moderator closed this room: %(why)s") % {"why": room.closing_note})
        raise Refused(_("This room has finished."))
    membership = Member.objects.filter(room=room, user=user).first()
    if membership and membership.kicked:
        if membership.removal_note:
            raise Refused(
                _("A moderator removed you from this room: %(why)s") % {"why": membership.removal_note}
            )
        raise Refused(_("The host removed you from this room."))
    if not membership and friends.has_blocked(room.host, user):
        raise Refused(_("You cannot join this room."))


def require_place(room: Room, user: User) -> None:
    if room.locked and not invites.open_to(user).filter(room=room, sender=room.host_id).exists():
        raise Refused(_("This room is locked."))
    if members_of(room).count() >= room.seats:
        raise Refused(_("This room is full."))


def join(room: Room, user: User) -> None:
    with _changing(room):
        require_welcome(room, user)
        if not members_of(room).filter(user=user).exists():
            require_place(room, user)
            Member.objects.create(room=room, user=user)
            _settle_host(room)
        invites.dismiss(room, user.pk)


def leave(room: Room, user: User) -> None:
    """A seat in a running game goes to a CPU, and stays open to its player."""
    with _changing(room):
        if match := live_match(room):
            moves.leave(match.pk, Visitor(user.pk))
        members_of(room).filter(user=user).delete()
        _settle_host(room)
        push.recheck(push.user_group(user.pk))


def welcome_back(room: Room, user_id: int) -> None:
    """Someone who takes their seat back is in the room again, if it has a place."""
    with _changing(room):
        blocked = Block.objects.filter(blocker=room.host_id, blocked=user_id).exists()
        if not room.closed and not blocked and members_of(room).count() < room.seats:
            Member.objects.get_or_create(room=room, user_id=user_id)
            _settle_host(room)


def configure(room: Room, host: User, **settings: Any) -> None:
    with _changing(room, host):
        if live_match(room):
            raise Refused(_("The game has started, so its settings cannot change."))
        if members_of(room).count() > settings["seats"]:
            raise Refused(_("There are more people in the room than that many seats."))
        for name, value in settings.items():
            setattr(room, name, value)


def set_door(room: Room, host: User, **door: bool) -> None:
    """`locked` and `watchable`, which may change during a game."""
    with _changing(room, host):
        for name, value in door.items():
            setattr(room, name, value)
        _recheck_watchers(room)


def kick(room: Room, host: User, user_id: int) -> None:
    with _changing(room, host):
        if user_id == host.pk:
            raise Refused(_("That is you."))
        seated = Match.objects.unfinished().filter(room=room, seats__user=user_id)
        if members_of(room).filter(user=user_id).exists() or seated.exists():
            expel(room, user_id)


def expel(room: Room, user_id: int, note: str = "") -> None:
    with _changing(room):
        Member.objects.update_or_create({"kicked": True, "removal_note": note}, room=room, user_id=user_id)
        invites.dismiss(room, user_id)
        if match := live_match(room):
            ending.remove_player(match.pk, user_id, note)
        _settle_host(room)
        push.recheck(push.user_group(user_id))


def close(room: Room, note: str = "") -> None:
    with _changing(room):
        room.closed, room.closing_note = True, note
        if match := live_match(room):
            ending.stop(match.pk, StopReason.MODERATOR if note else StopReason.ABANDONED, note)


def note_presence(room: Room, user: User) -> None:
    """A host who has closed the page must not keep the others waiting for ever."""
    members_of(room).filter(user=user).update(seen_at=timezone.now())
    lately = outages.ago(HOST_SILENCE)
    host_is_here = members_of(room).filter(user=room.host_id, seen_at__gt=lately)
    just_played = room.matches.filter(finished_at__gt=lately)
    if not host_is_here.exists() and not live_match(room) and not just_played.exists():
        with _changing(room):
            room.host = user


def start(room: Room, host: User) -> Match:
    """Returns the running game if there is one, so that a second press does no harm."""
    with _changing(room, host):
        if match := live_match(room):
            return match
        people: list[creation.Entrant] = [Visitor(member.user_id) for member in members_of(room)]
        entrants = creation.by_lot(people + [room.level] * (room.seats - len(people)))
        match = creation.create(
            GAMES[room.game], Mode.ROOM, room.options, entrants, room=room, clock=room.clock
        )
        if previous := room.matches.ended().order_by("-created_at").first():
            push.announce(push.table_group(previous.pk), "started", url=room.get_absolute_url())
        return match


@contextmanager
def _changing(room: Room, host: User | None = None) -> Iterator[None]:
    with transaction.atomic():
        room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))
        if host:
            require_welcome(room, host)
            if room.host_id != host.pk or not members_of(room).filter(user=host).exists():
                raise Refused(_("Only the host can do that."))
        yield
        room.touched_at = timezone.now()
        room.save()
        push.announce(push.room_group(room.pk), "changed")


def _settle_host(room: Room) -> None:
    remaining = list(members_of(room).values_list("user", flat=True))
    if remaining and room.host_id not in remaining:
        room.host_id = remaining[0]
    elif not remaining and not live_match(room):
        room.closed = True


def _recheck_watchers(room: Room) -> None:
    push.recheck(push.room_group(room.pk))
    if match := live_match(room):
        push.recheck(push.table_group(match.pk))
