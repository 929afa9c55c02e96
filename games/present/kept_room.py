"""What a kept room's page shows to one of its members."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from games.lobby import door, kept, removals
from games.models import Match, Result, Room, Status
from games.present import words
from games.stats import months
from games.stats.months import Figures

GAMES_SHOWN, CHAMPIONS_SHOWN = 8, 24


class Played(NamedTuple):
    match: Match
    winners: str
    has_replay: bool


def for_member(room: Room, viewer: User) -> dict[str, Any]:
    members, by_month = kept.seen_by(room, viewer), months.figures_by_month(room)
    people = {member.user_id: member.user for member in members}
    (_this_month, figures), *earlier = by_month.items()
    # Among all who played, so that a title does not pass on when its holder leaves.
    champions = [
        (month, max(rows, key=rows.__getitem__))
        for month, rows in earlier
        if any(r.wins for r in rows.values())
    ]
    keeper = door.keeper_of(room)
    # The keeper must be able to remove someone whom they have blocked.
    listed = room.regulars.select_related("user").order_by("pk") if keeper == viewer else members
    return {
        "room": room,
        "members": members,
        "keeper": keeper,
        "removed": removals.removed_by_host(room) if keeper == viewer else [],
        "everyone": [member.user for member in listed],
        "present": [
            people[pk] for pk in door.members_of(room).values_list("user", flat=True) if pk in people
        ],
        "month": _table(figures, people),
        "all_time": _table(months.all_time(by_month), people),
        "champions": [(month, people.get(user_id)) for month, user_id in champions[:CHAMPIONS_SHOWN]],
        "games": _recent_games(room, people, kept.sharers(members)),
    }


def _table(figures: dict[int, Figures], people: dict[int, User]) -> list[tuple[User, Figures]]:
    rows = [(person, figures[pk]) for pk, person in people.items() if pk in figures]
    return sorted(rows, key=lambda row: row[1], reverse=True)


def _recent_games(room: Room, people: dict[int, User], sharers: set[int]) -> list[Played]:
    finished = room.matches.filter(status=Status.FINISHED, voided=False).order_by("-finished_at")
    latest = list(finished.values_list("pk", flat=True)[:GAMES_SHOWN])
    won = set(Result.objects.filter(match__in=latest, won=True).values_list("seat", flat=True))
    games = []
    for match in finished.filter(pk__in=latest).defer("snapshot").prefetch_related("seats__user"):
        players = [seat for seat in match.seats.all() if seat.user and not seat.user.deleted]
        winners = [
            words.verbatim(str(seat.user)) for seat in players if seat.pk in won and seat.user_id in people
        ]
        has_replay = all(seat.user_id in sharers for seat in players)
        games.append(Played(match, SafeString(_(", ").join(winners)), has_replay))
    return games
