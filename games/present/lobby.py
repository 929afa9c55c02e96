"""What a room's page and its shared screen show between games."""

from typing import Any, NamedTuple

from django.db.models import Count, Q, Sum

from accounts import friends
from accounts.models import User
from games.catalog import GAMES
from games.lobby import access, door, lineup
from games.models import Match, Member, Result, Room
from games.present import words
from games.present.registry import PRESENTERS

TEAM_NAMES = "ABCDE"


class Place(NamedTuple):
    number: int
    member: Member | None
    team: str
    cpus_before: int


def for_everyone(room: Room) -> dict[str, Any]:
    presenter, players = PRESENTERS[room.game], lineup.next_game(room)
    teams = lineup.teams(room)
    names = [TEAM_NAMES[team] for team in teams] if teams and room.lineup else [""] * room.seats
    return {
        "room": room,
        "places": [
            Place(n, member, names[n], players.seats[:n].count(None))
            for n, member in enumerate(players.seats)
        ],
        "bench": players.bench,
        "members": players.seated + players.bench,
        "has_teams": bool(teams),
        "options": presenter.describe_options(room.options),
        "rules_template": f"{room.game}/rules_in_force.html" if GAMES[room.game].optional_rules else "",
        "free_seat": presenter.describe_free_seat(room.level),
        "level": words.LEVELS[room.level],
        "tally": tally(room),
    }


def for_person(room: Room, user: User, match: Match | None) -> dict[str, Any]:
    shown = for_everyone(room)
    people = [member.user for member in shown["members"]]
    return shown | {
        "match": match,
        "on_bench": any(member.user == user for member in shown["bench"]),
        "is_full": door.is_full(room),
        "has_hints": GAMES[room.game].hint is not None,
        "has_room_to_grow": room.seats < GAMES[room.game].seat_counts[-1],
        "blocked": [other for other in friends.blocked_by(user) if other in people],
        "may_watch": match and access.may_watch(room, user),
        "invited": set(room.invites.filter(sender=user).values_list("recipient", flat=True)),
        "friends": [friend for friend in friends.circle_of(user).friends if friend not in people],
    }


def for_screen(room: Room, match: Match | None) -> dict[str, Any]:
    shown = for_everyone(room)
    playing = set(match.seats.values_list("user", flat=True)) if match else set()
    return shown | {"match": match, "onlookers": [m for m in shown["members"] if m.user_id not in playing]}


def tally(room: Room) -> list[dict[str, Any]]:
    """Partners each have the team's win and its points, so teams may change from game to game."""
    rows = (
        Result.objects.filter(match__room=room, user__deleted=False)
        .values("user")
        .annotate(wins=Count("pk", filter=Q(won=True)), games=Count("pk"), total=Sum("points"))
        .order_by("-wins", "-total", "user")
    )
    people = User.objects.in_bulk([row["user"] for row in rows])
    return [{**row, "person": people[row["user"]]} for row in rows]
