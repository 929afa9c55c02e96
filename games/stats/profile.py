"""The figures on a player's profile."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.db.models import Count, F, Max, Q, Sum

from accounts import friends
from accounts.models import User
from games.models import Result
from games.models.results import PROVISIONAL_GAMES
from games.stats.standings import longest_streak


@dataclass(frozen=True)
class Profile:
    kinds: list[Any]  # a row for each game, mode and CPU level
    games: int
    wins: int
    streak: int
    longest_streak: int
    ratings: list[int]

    @property
    def points(self) -> int:
        return sum(kind["total"] for kind in self.kinds)

    @property
    def best_round(self) -> int:
        return max((kind["best"] for kind in self.kinds), default=0)

    @property
    def provisional(self) -> bool:
        return len(self.ratings) < PROVISIONAL_GAMES


@dataclass(frozen=True)
class Rivalry:
    friend: User
    games: int = 0
    ahead: int = 0
    behind: int = 0


def profile_of(user: User) -> Profile:
    results = Result.objects.filter(user=user)
    kinds = results.values("game", "mode", "level").annotate(
        games=Count("*"), wins=Count("pk", filter=Q(won=True)), total=Sum("points"), best=Max("best_round")
    )
    games = list(results.order_by("-finished_at").values_list("won", "rating"))
    wins = [won for won, _ in games]
    return Profile(
        kinds=list(kinds.order_by("-game", "mode", "level")),
        games=len(wins),
        wins=sum(wins),
        streak=len(list(takewhile(bool, wins))),
        longest_streak=longest_streak(wins),
        ratings=[rating for _, rating in reversed(games) if rating is not None],
    )


def rivalries(user: User) -> list[Rivalry]:
    """How often the player finished ahead of each friend, and behind."""
    circle = friends.circle_of(user).friends
    shared = (
        Result.objects.filter(user=user, match__results__user__in=circle)
        .annotate(rival=F("match__results__user"), rival_place=F("match__results__place"))
        .values("rival")
        .annotate(
            games=Count("*"),
            ahead=Count("pk", filter=Q(place__lt=F("rival_place"))),
            behind=Count("pk", filter=Q(place__gt=F("rival_place"))),
        )
    )
    tallies = {row["rival"]: (row["games"], row["ahead"], row["behind"]) for row in shared}
    return sorted((Rivalry(friend, *tallies.get(friend.pk, ())) for friend in circle), key=lambda r: -r.games)
