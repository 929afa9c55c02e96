"""Rooms: who is in one, its door and its tables. Each change locks the room's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.refusals import Refused
from accounts.signals import nickname_changed
from games.catalog import MAIN_GAME
from games.kind import KINDS
from games.lobby import door, host_settings, invites, lineup
from games.lobby.door import members_of, require_welcome
from games.models import Match, Member, Plan, Regular, Room, Seat, Status, StopReason
from games.models.lobby import new_code
from games.play import ending, moves, outages, push

HOST_SILENCE = timedelta(minutes=2)
# Longer than a dinner. A game whose players have all been gone for this long no longer holds up its room.
DESERTED_AFTER = timedelta(hours=1)


def tables(room: Room) -> list[Match]:
    """Its unfinished games, oldest first."""
    live = Match.objects.unfinished().filter(room=room.pk)
    # Whole rows cost three times as much to ask for, and a lobby has none.
    return list(live.order_by("created_at", "pk")) if live.exists() else []


@transaction.atomic
def create(host: User, idempotency_key: str = "") -> Room:
    """A button that is pressed twice sends the same key, and makes one room."""
    User.objects.select_for_update(no_key=True).get(pk=host.pk)
    if idempotency_key and (
        made := Room.objects.filter(host=host, idempotency_key=idempotency_key, closed=False).first()
    ):
        return made
    _forget_heir(host)
    room = open_room(host_settings.last_of(host.pk), host=host, idempotency_key=idempotency_key)
    with changing(room):
        Member.objects.create(room=room, user=host)
    return room


@transaction.atomic
def open_room(planned: dict[str, Any], **fields: Any) -> Room:
    """With nobody in it."""
    code = new_code()
    while Room.objects.filter(code=code).exists():
        code = new_code()
    options = dict(MAIN_GAME.random_match or {})
    usual = {"game": MAIN_GAME.slug, "options": options, "seats": 4, "clock": 30, "level": "normal"}
    return Plan.objects.create(room=Room.objects.create(code=code, **fields), **usual | planned).room


def join(room: Room, user: User) -> None:
    _forget_heir(user)
    with changing_people(room):
        if not require_welcome(room, user):
            door.require_place(room, user)
            admit(room, user.pk)
            _notify_blockers(room, user)
        elif room.kept:
            members_of(room).filter(user=user).update(seen_at=timezone.now())
        if not user.is_guest:
            invites.dismiss(room, user.pk)


def admit(room: Room, user_id: int) -> None:
    """Past the door, and under the room's lock."""
    Member.objects.update_or_create({"kicked": False}, room=room, user_id=user_id)
    if room.kept:
        Regular.objects.get_or_create(room=room, user_id=user_id)
        if (keeper := door.keeper_of(room)) and keeper.pk == user_id:
            room.host_id, room.run_from_screen = user_id, False
    settle_host(room)


def _forget_heir(user: User) -> None:
    """A guest whose seat went to another browser is someone of their own again once they are in a room."""
    if user.heir_id:
        User.objects.filter(pk=user.pk).update(heir=None)


def leave(room: Room, user: User) -> None:
    """A seat in a running game goes to a CPU, and stays open to its player."""
    with changing_people(room):
        for match in tables(room):
            moves.leave(match.pk, user.pk)
        _notify_blockers(room, user)
        if members_of(room).filter(user=user, wants_rematch=True).exists():
            push.notify([room.host_id] if room.host_id else [])
        push.announce_to([user.pk], "changed")  # their other tabs
        members_of(room).filter(user=user).delete()
        settle_host(room)
        push.recheck(push.user_group(user.pk))


def _notify_blockers(room: Room, user: User) -> None:
    """Their warning comes and goes with this player."""
    if blockers := list(Block.objects.filter(blocked=user.pk).values_list("blocker", flat=True)):
        told = list(members_of(room).filter(user__in=blockers).values_list("user", flat=True))
        push.notify(told)
        push.announce_to(told, "changed")


def welcome_back(room: Room, user_id: int) -> None:
    """Someone who takes their seat back is in the room again, if it has a place."""
    with changing(room):
        has_place = door.is_regular(room, user_id) or not door.is_full(room)
        is_outside = not room.members.filter(user=user_id).exists()
        if is_outside and has_place and not room.closed and not door.is_blocked_from(room, user_id):
            admit(room, user_id)


def configure(room: Room, host: User | None, **fields: Any) -> None:
    with setting_up(room, host):
        before = lineup.next_game(room)
        for name, value in fields.items():
            setattr(room.plan, name, value)
        if not room.plan.seats_follow:
            lineup.bench_whole_teams(room, before)
        if host:
            host_settings.remember(host.pk, fields)


def set_door(room: Room, host: User | None, **switches: bool) -> None:
    """`locked`, `watchable` and `admits_guests`, which may change during a game."""
    with changing(room, host):
        if switches.keys() - {"watchable"}:
            door.require_say(room, host)
        switch_door(room, **switches)


def switch_door(room: Room, **switches: bool) -> None:
    with changing(room):
        for name, value in switches.items():
            setattr(room, name, value)
        push.notify(room.invites.values_list("recipient", flat=True))
        _recheck_watchers(room)


def name_host(room: Room, host: User | None, user_id: int) -> None:
    with changing(room, host):
        if not members_of(room).filter(user=user_id).exists():
            raise Refused(_("That player has left the room."))
        room.host_id, room.run_from_screen = user_id, False


def run_from_screen(room: Room) -> None:
    """No phone is the host from now on, until one is named."""
    with changing(room):
        room.host_id, room.run_from_screen = None, True


def is_deserted(match: Match) -> bool:
    seen = Seat.objects.filter(match=match, left=False, user__seen_at__gt=outages.ago(DESERTED_AFTER))
    return not seen.exists() and (
        match.prompt_at < outages.ago(DESERTED_AFTER) or match.status == Status.PAUSED
    )


def end_games(room: Room, host: User | None) -> None:
    """With no result."""
    with changing(room, host):
        require_no_contest(room)
        for match in tables(room):
            ending.stop(match.pk, StopReason.HOST)


def end_deserted_games(room: Room, host: User | None) -> None:
    with changing(room, host):
        require_no_contest(room)
        deserted = list(filter(is_deserted, going := tables(room)))
        if going and not deserted:
            raise Refused(_("One of its players is back, so the game goes on."))
        for match in deserted:
            ending.stop(match.pk, StopReason.ABANDONED)


def hold_games(room: Room, host: User | None, held: bool) -> None:
    with changing(room, host):
        require_no_contest(room)
        for match in tables(room):
            ending.hold(match.pk, held)


def contest_page(room: Room) -> str | None:
    """The address of a contest of many games that has the room just now."""
    return next(filter(None, (kind.parts.contest_in(room) for kind in KINDS.values())), None)


def require_no_contest(room: Room) -> None:
    if contest_page(room):
        raise Refused(_("A cup is being played in this room."))


def close(room: Room, note: str = "") -> None:
    with changing(room):
        room.closed, room.closing_note = True, note
        for match in tables(room):
            ending.stop(match.pk, StopReason.MODERATOR if note else StopReason.ABANDONED, note)


def note_presence(room: Room, member: Member) -> None:
    """A host who has left the site must not keep the others waiting for ever."""
    now = timezone.now()
    Member.objects.filter(pk=member.pk).update(seen_at=now)
    if room.host_id != member.user_id and (keeper := door.keeper_of(room)) and keeper.pk == member.user_id:
        with changing(room):
            room.host_id, room.run_from_screen = keeper.pk, False
        return
    if (
        room.run_from_screen
        or User.objects.filter(pk=room.host_id or 0, seen_at__gt=now - HOST_SILENCE).exists()
    ):
        return
    lately = outages.ago(HOST_SILENCE)
    on_the_site = Q(seen_at__gt=lately) | Q(user__seen_at__gt=lately)
    host_is_here = members_of(room).filter(on_the_site, user=room.host_id)
    just_played = room.matches.filter(finished_at__gt=lately)
    if host_is_here.exists() or just_played.exists():
        return
    if all(match.held or is_deserted(match) for match in tables(room)):
        with changing(room):
            room.host_id = member.user_id


@receiver(nickname_changed)
def _show_new_name_or_face(user: User, **signal: Any) -> None:
    for room_id in Member.objects.filter(user=user, room__closed=False).values_list("room", flat=True):
        push.announce(push.room_group(room_id), "people")


@contextmanager
def setting_up(room: Room, host: User | None) -> Iterator[None]:
    with changing(room, host):
        require_no_contest(room)
        if tables(room):
            raise Refused(_("The game has started, so its settings cannot change."))
        yield


@contextmanager
def changing(room: Room, host: User | None = None) -> Iterator[None]:
    """`host` must be the room's. It is None for the site itself, and for a game night's opener."""
    with _locked(room, host):
        yield
        _fit_seats(room)
        _redraw_all(room)


@contextmanager
def changing_people(room: Room, host: User | None = None) -> Iterator[None]:
    """Redraws only the pages that list everyone, and those of people who move to or from the bench."""

    with _locked(room, host):
        before, bench_before = (room.host_id, room.plan.game), lineup.benched(room)
        yield
        _fit_seats(room)
        if (room.host_id, room.plan.game) != before or room.closed:
            _redraw_all(room)
        else:
            push.announce(push.room_group(room.pk), "people")
            push.announce_to(set(bench_before) ^ set(lineup.benched(room)), "changed")


def _fit_seats(room: Room) -> None:
    lineup.fit_game(room)
    if room.plan.seats_follow:
        room.plan.seats = lineup.seats_for_everyone(room)


def _redraw_all(room: Room) -> None:
    room.revision += 1
    push.announce(push.room_group(room.pk), "changed")


@contextmanager
def _locked(room: Room, host: User | None) -> Iterator[None]:
    with transaction.atomic():
        room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))
        if host:
            require_welcome(room, host)
            if room.host_id != host.pk or not members_of(room).filter(user=host).exists():
                raise Refused(_("Only the host can do that."))
        yield
        room.touched_at = timezone.now()
        room.save()
        room.plan.save()


def settle_host(room: Room) -> None:
    """After people have come or gone."""
    if room.kept and not room.regulars.exists():
        room.kept, room.name = False, ""
    if room.kept:
        settle_keeper(room)
    if room.run_from_screen:
        return
    remaining = list(members_of(room).values_list("user", flat=True))
    if remaining and room.host_id not in remaining:
        if room.host_id is None and not room.plan.choices and not room.kept:
            host_settings.bring_rules(room, remaining[0])
        room.host_id = remaining[0]
    elif not remaining and room.kept:
        room.host_id = None
    elif not remaining and room.game_night and room.screen_token:
        # The screen still shows the way in, and nobody is left to open the door.
        room.host_id, room.locked, room.admits_guests = None, False, settings.GUESTS
    elif not remaining and not tables(room):
        room.closed = True


def settle_keeper(room: Room) -> None:
    """Once the keeper has left, it is the regular with an account who came first."""
    if not room.regulars.filter(keeps=True).exists():
        first = room.regulars.filter(user__is_guest=False).order_by("pk").first()
        room.regulars.filter(pk=first.pk if first else 0).update(keeps=True)


def _recheck_watchers(room: Room) -> None:
    push.recheck(push.room_group(room.pk))
    for match in tables(room):
        push.recheck(push.table_group(match.pk))
