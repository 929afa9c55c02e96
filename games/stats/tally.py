"""A room's wins and points. Partners each have the team's, so teams may change from game to game."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Match, Result, Room

# A kept room's tally is of the sitting. Its own page has the rest.
SITTING = timedelta(hours=12)


@dataclass
class Row:
    person: User
    wins: int = 0
    total: int = 0
    matches: set[str] = field(default_factory=set)

    @property
    def games(self) -> int:
        return len(self.matches)


def tally_of(room: Room) -> list[Row]:
    """Best first. A room knows a guest by name, so one who comes back in another browser keeps their row."""
    if not Match.objects.filter(room=room.pk).exists():
        return []
    results = Result.objects.filter(match__room=room, user__isnull=False).order_by("finished_at", "pk")
    if room.kept:
        results = results.filter(match__in=room.matches.filter(finished_at__gt=timezone.now() - SITTING))
    figures = list(results.values_list("user", "match", "won", "points"))
    people, rows = User.objects.in_bulk({user_id for user_id, *_ in figures}), dict[int | str, Row]()
    for user_id, match_id, won, points in figures:
        person = people[user_id]
        row = rows.setdefault(person.nickname_key if person.is_guest else user_id, Row(person))
        if match_id in row.matches:  # so this is a namesake
            row = rows.setdefault(user_id, Row(person))
        row.person, row.wins, row.total = person, row.wins + won, row.total + points
        row.matches.add(match_id)
    return sorted(rows.values(), key=lambda row: (-row.wins, -row.total, row.person.pk))
