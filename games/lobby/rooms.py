"""Rooms: who is in one, what it plays, and starting its games. Each change locks the room's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from accounts.signals import nickname_changed
from accounts.visitors import Visitor
from games.catalog import GAMES, MAIN_GAME
from games.lobby import door, host_settings, invites, lineup
from games.lobby.door import members_of, require_welcome
from games.models import Match, Member, Mode, Room, StopReason
from games.models.lobby import new_code
from games.play import creation, ending, moves, outages, push
from games.play.change import locked_change

HOST_SILENCE = timedelta(minutes=2)


def live_match(room: Room) -> Match | None:
    return Match.objects.unfinished().filter(room=room).first()


@transaction.atomic
def create(host: User, idempotency_key: str = "") -> Room:
    """A button that is pressed twice sends the same key, and makes one room."""
    User.objects.select_for_update(no_key=True).get(pk=host.pk)
    if idempotency_key and (
        made := Room.objects.filter(host=host, idempotency_key=idempotency_key, closed=False).first()
    ):
        return made
    room = open_room(host=host, idempotency_key=idempotency_key, **host_settings.last_of(host.pk))
    with changing(room):
        Member.objects.create(room=room, user=host)
    return room


def open_room(**fields: Any) -> Room:
    """With nobody in it."""
    code = new_code()
    while Room.objects.filter(code=code).exists():
        code = new_code()
    options = dict(MAIN_GAME.random_match or {})
    usual = {"game": MAIN_GAME.slug, "options": options, "seats": 4, "clock": 30, "level": "normal"}
    return Room.objects.create(code=code, **usual | fields)


def join(room: Room, user: User) -> None:
    with changing(room):
        require_welcome(room, user)
        if not members_of(room).filter(user=user).exists():
            door.require_place(room, user)
            Member.objects.create(room=room, user=user)
            push.notify(members_of(room).values_list("user", flat=True))
            _settle_host(room)
        invites.dismiss(room, user.pk)


def leave(room: Room, user: User) -> None:
    """A seat in a running game goes to a CPU, and stays open to its player."""
    with changing(room):
        if match := live_match(room):
            moves.leave(match.pk, Visitor(user.pk))
        push.notify(members_of(room).values_list("user", flat=True))
        members_of(room).filter(user=user).delete()
        _settle_host(room)
        push.recheck(push.user_group(user.pk))


def welcome_back(room: Room, user_id: int) -> None:
    """Someone who takes their seat back is in the room again, if it has a place."""
    with changing(room):
        if not room.closed and not door.is_blocked_from(room, user_id) and not door.is_full(room):
            Member.objects.get_or_create(room=room, user_id=user_id)
            _settle_host(room)


def configure(room: Room, host: User, **fields: Any) -> None:
    with setting_up(room, host):
        for name, value in fields.items():
            setattr(room, name, value)
        host_settings.remember(host.pk, fields)


def set_door(room: Room, host: User, **switches: bool) -> None:
    """`locked`, `watchable` and `admits_guests`, which may change during a game."""
    with changing(room, host):
        for name, value in switches.items():
            setattr(room, name, value)
        push.notify(room.invites.values_list("recipient", flat=True))
        _recheck_watchers(room)


def removable(room: Room) -> QuerySet[User]:
    return door.people_in(room).exclude(pk=room.host_id or 0).order_by("nickname_key")


def kick(room: Room, host: User, user_id: int) -> None:
    with changing(room, host):
        if user_id == host.pk:
            raise Refused(_("That is you."))
        if removable(room).filter(pk=user_id).exists():
            expel(room, user_id)


def expel(room: Room, user_id: int, note: str = "") -> None:
    with changing(room):
        Member.objects.update_or_create({"kicked": True, "removal_note": note}, room=room, user_id=user_id)
        invites.dismiss(room, user_id)
        if match := live_match(room):
            ending.remove_player(match.pk, user_id, note)
        _settle_host(room)
        push.recheck(push.user_group(user_id))


def close(room: Room, note: str = "") -> None:
    with changing(room):
        room.closed, room.closing_note = True, note
        if match := live_match(room):
            ending.stop(match.pk, StopReason.MODERATOR if note else StopReason.ABANDONED, note)


def note_presence(room: Room, user: User) -> None:
    """A host who has left the site must not keep the others waiting for ever."""
    members_of(room).filter(user=user).update(seen_at=timezone.now())
    lately = outages.ago(HOST_SILENCE)
    on_the_site = Q(seen_at__gt=lately) | Q(user__seen_at__gt=lately)
    host_is_here = members_of(room).filter(on_the_site, user=room.host_id)
    just_played = room.matches.filter(finished_at__gt=lately)
    if not host_is_here.exists() and not live_match(room) and not just_played.exists():
        with changing(room):
            room.host = user


def start(room: Room, host: User) -> Match:
    """Returns the running game if there is one, so that a second press does no harm."""
    with changing(room, host):
        if match := live_match(room):
            return match
        if not settings.GUESTS:  # some may have come in before the site turned them off
            with changing(room):
                members_of(room).filter(user__is_guest=True).delete()
        match = _deal_in(room, lineup.next_game(room))
        if previous := room.matches.ended().order_by("-created_at").first():
            push.announce(push.table_group(previous.pk), "started", url=room.get_absolute_url())
        members_of(room).update(wants_rematch=False)
        push.notify(members_of(room).exclude(user=host).values_list("user", flat=True))
        return match


def _deal_in(room: Room, players: lineup.Lineup) -> Match:
    seats: list[creation.SeatSpec] = [Visitor(m.user_id) if m else room.level for m in players.seats]
    if not room.lineup:
        seats = creation.by_lot(seats)
    match = creation.create(GAMES[room.game], Mode.ROOM, room.options, seats, room=room, clock=room.clock)
    if helped := {member.user_id for member in players.seated if member.hints}:
        with locked_change(match.pk) as change:
            for seat in change.table.seats:
                seat.hints = seat.user_id in helped
    lineup.note_game(room, players)
    return match


def ask_for_rematch(room: Room, user: User) -> None:
    with changing(room):
        if not live_match(room):
            members_of(room).filter(user=user).update(wants_rematch=True)
            push.notify([room.host_id] if room.host_id else [])


def put_off_rematch(room: Room, host: User) -> None:
    with changing(room, host):
        members_of(room).update(wants_rematch=False)
        push.notify([host.pk])


@receiver(nickname_changed)
def _show_new_name_or_face(user: User, **signal: Any) -> None:
    for room_id in Member.objects.filter(user=user, room__closed=False).values_list("room", flat=True):
        push.announce(push.room_group(room_id), "changed")


@contextmanager
def setting_up(room: Room, host: User) -> Iterator[None]:
    with changing(room, host):
        if live_match(room):
            raise Refused(_("The game has started, so its settings cannot change."))
        yield


@contextmanager
def changing(room: Room, host: User | None = None) -> Iterator[None]:
    with transaction.atomic():
        room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))
        if host:
            require_welcome(room, host)
            if room.host_id != host.pk or not members_of(room).filter(user=host).exists():
                raise Refused(_("Only the host can do that."))
        yield
        if room.seats_follow:
            room.seats = lineup.seats_for_everyone(room)
        room.touched_at = timezone.now()
        room.save()
        push.announce(push.room_group(room.pk), "changed")


def _settle_host(room: Room) -> None:
    remaining = list(members_of(room).values_list("user", flat=True))
    if remaining and room.host_id not in remaining:
        if room.host_id is None and not room.choices:
            host_settings.bring_rules(room, remaining[0])
        room.host_id = remaining[0]
    elif not remaining and room.game_night and room.screen_token:
        # The screen still shows the way in, and nobody is left to open the door.
        room.host_id, room.locked, room.admits_guests = None, False, settings.GUESTS
    elif not remaining and not live_match(room):
        room.closed = True


def _recheck_watchers(room: Room) -> None:
    push.recheck(push.room_group(room.pk))
    if match := live_match(room):
        push.recheck(push.table_group(match.pk))
