"""What a room's page and its shared screen show between games."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.urls import reverse

from accounts import friends
from accounts.models import Block, User
from games.catalog import GAMES
from games.lobby import access, door, lineup, removals, rooms, seat_claims
from games.models import Match, Member, Room
from games.present import words
from games.present.registry import PRESENTERS
from games.stats.tally import tally_of

TEAM_NAMES = "ABCDE"
# With more people than this, only the host and the screen list them all.
CROWD = 10


class Place(NamedTuple):
    number: int
    member: Member | None
    team: str
    cpus_before: int


def for_person(room: Room, user: User, own: Member | None, tables: list[Match], role: str) -> dict[str, Any]:
    benched, shown = lineup.benched(room), _settings(room)
    count = shown["head_count"]
    shown |= {
        "tables": tables,
        "role": role,
        "act": reverse("room_act", args=[room.code]),
        "own": own,
        "on_bench": user.pk in benched,
        "has_company": count > 1,
        "is_full": count >= door.MAX_MEMBERS,
        "blocked": _blocked_in(room, user),
        "may_watch": tables and access.may_watch(room, user),
        "friends": [] if user.is_guest else _friends_outside(room, user),
        "invited": room.invites.filter(sender=user.pk).values_list("recipient", flat=True),
    }
    shown["may_sit_out"] = room.plan.seats_follow or shown["do_not_fit"]
    if own:
        own.user = user
    if role == "host":
        shown |= {
            "removed": removals.removed_by_host(room),
            "may_end_game": any(map(rooms.is_deserted, tables)),
            "has_hints": GAMES[room.plan.game].hint is not None,
            "has_room_to_grow": room.plan.seats < GAMES[room.plan.game].seat_counts[-1]
            and not shown["for_a_crowd"],
        }
    return shown | _everyone(room) if role == "host" or count <= CROWD else shown


def _settings(room: Room) -> dict[str, Any]:
    presenter = PRESENTERS[room.plan.game]
    heads = door.members_of(room).aggregate(all=Count("pk"), guests=Count("pk", Q(user__is_guest=True)))
    return {
        "room": room,
        "head_count": heads["all"],
        "is_crowd": heads["all"] > CROWD,
        "marks_guests": heads["guests"] < heads["all"],
        "do_not_fit": lineup.playing_count(room) > room.plan.seats,
        "options": presenter.describe_options(room.plan.options),
        "rules_template": f"{room.plan.game}/rules_in_force.html"
        if GAMES[room.plan.game].optional_rules
        else "",
        "free_seat": presenter.describe_free_seat(room.plan.level),
        "level": words.LEVELS[room.plan.level],
        "tally": tally_of(room),
        "for_a_crowd": GAMES[room.plan.game].is_for_a_crowd,
    }


def _everyone(room: Room) -> dict[str, Any]:
    players, teams = lineup.next_game(room), lineup.teams(room)
    names = [TEAM_NAMES[team] for team in teams] if teams and room.plan.lineup else [""] * room.plan.seats
    return {
        "places": [
            Place(n, member, names[n], players.seats[:n].count(None))
            for n, member in enumerate(players.seats)
        ],
        "bench": players.bench,
        "members": players.seated + players.bench,
        "has_teams": bool(teams),
    }


def _blocked_in(room: Room, user: User) -> list[User]:
    if not (blocked := list(Block.objects.filter(blocker=user.pk).values_list("blocked", flat=True))):
        return []
    return [member.user for member in door.members_of(room).filter(user__in=blocked).select_related("user")]


def _friends_outside(room: Room, user: User) -> list[User]:
    inside = set(door.members_of(room).values_list("user", flat=True))
    return [friend for friend in friends.circle_of(user).friends if friend.pk not in inside]


def for_screen(room: Room, match: Match | None) -> dict[str, Any]:
    shown = _settings(room) | _everyone(room)
    playing = set(match.seats.values_list("user", flat=True)) if match else set()
    onlookers = [member for member in shown["members"] if member.user_id not in playing]
    return shown | {"match": match, "onlookers": onlookers, "seat_moves": seat_claims.news_of(room)}


def for_roster(room: Room) -> dict[str, Any]:
    """For rooms/roster.html, away from the lobby."""
    return {
        "members": list(door.members_of(room).select_related("user")),
        "removed": removals.removed_by_host(room),
        "tables": rooms.tables(room),
        "has_hints": GAMES[room.plan.game].hint is not None,
    }


def for_host_at_table(room: Room) -> dict[str, Any]:
    return {
        "room": room,
        "room_tables": partial(rooms.tables, room),
        "contest": partial(rooms.contest_page, room),
    }
