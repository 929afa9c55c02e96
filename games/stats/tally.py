"""A room's wins and points. Partners each have the team's, so teams may change from game to game."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, Q, Sum

from accounts.models import User
from games.models import Match, Result, Room


@dataclass
class Row:
    person: User
    wins: int
    games: int
    total: int
    last: datetime


def tally_of(room: Room) -> list[Row]:
    """Best first. A room knows a guest by name, so one who comes back in another browser keeps their row."""
    if not Match.objects.filter(room=room.pk).exists():
        return []
    results = Result.objects.filter(match__room=room, user__isnull=False).values_list("user")
    sums = results.annotate(
        first=Min("finished_at"),
        wins=Count("pk", filter=Q(won=True)),
        games=Count("pk"),
        total=Sum("points"),
        last=Max("finished_at"),
    ).order_by("first", "user")
    people, rows, guests = User.objects.in_bulk([row[0] for row in sums]), list[Row](), dict[str, Row]()
    for user_id, first, wins, games, total, last in sums:
        row = Row(person := people[user_id], wins, games, total, last)
        if person.is_guest:
            if (earlier := guests.get(person.nickname_key)) and earlier.last < first:
                rows.remove(earlier)
                row = Row(person, wins + earlier.wins, games + earlier.games, total + earlier.total, last)
            guests[person.nickname_key] = row
        rows.append(row)
    return sorted(rows, key=lambda row: (-row.wins, -row.total, row.person.pk))
