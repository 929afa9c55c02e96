"""Starting the game that a room has planned, and asking for one."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.catalog import GAMES, chosen_as
from games.lobby import lineup, rooms
from games.lobby.door import members_of
from games.models import Match, Room
from games.play import creation, push

ROOM = "room"


def start_for_everyone(room: Room, host: User | None) -> None:
    """Plans the game that a whole room plays at once, and starts it."""
    with rooms.changing(room, host):
        if not rooms.tables(room):
            if lineup.playing_count(room) < 2:
                raise Refused(_("A Party needs two people or more."))
            slug = next(game.slug for game in GAMES.values() if game.is_for_a_crowd)
            choices = room.plan.choices | {chosen_as(slug): {"crowd_of_two": True}}
            with rooms.setting_up(room, host):
                room.plan.game, room.plan.choices = slug, choices
            start(room, host)


def start(room: Room, host: User | None) -> Match:
    """Returns a running game if there is one, so that a second press does no harm."""
    with rooms.changing(room, host):
        if going := rooms.tables(room):
            return going[0]
        rooms.require_no_contest(room)
        lineup.fit_game(room)
        if not settings.GUESTS:  # some may have come in before the site turned them off
            with rooms.changing(room):
                members_of(room).filter(user__is_guest=True).delete()
        if not (players := lineup.next_game(room)).seated:
            raise Refused(_("Someone has to play."))
        match = _deal_in(room, players)
        if previous := room.matches.ended().order_by("-created_at").first():
            push.announce(push.table_group(previous.pk), "started", url=room.get_absolute_url())
        members_of(room).update(wants_rematch=False)
        push.notify(members_of(room).exclude(user=host.pk if host else 0).values_list("user", flat=True))
        return match


def _deal_in(room: Room, players: lineup.Lineup) -> Match:
    plan = room.plan
    seats: list[creation.SeatSpec] = [member.user_id if member else plan.level for member in players.seats]
    if GAMES[plan.game].is_for_a_crowd:
        seats = [member.user_id for member in players.seated]
    if not plan.lineup:
        seats = creation.by_lot(seats)
    match = creation.create(
        GAMES[plan.game], ROOM, plan.options, seats, room=room, clock=plan.clock, pace=plan.pace
    )
    creation.allow_hints(match, {member.user_id for member in players.seated if member.hints})
    lineup.note_game(room, players)
    return match


def ask_for_rematch(room: Room, user: User) -> None:
    with rooms.changing_people(room):
        if not rooms.tables(room):
            members_of(room).filter(user=user).update(wants_rematch=True)
            push.notify([room.host_id] if room.host_id else [])


def put_off_rematch(room: Room, host: User | None) -> None:
    with rooms.changing(room, host):
        members_of(room).update(wants_rematch=False)
        push.notify([host.pk] if host else [])
