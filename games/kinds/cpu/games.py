"""Starting a game against CPUs."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from msgspec import msgpack

from games.bots.game import Game
from games.models import Match, Seat, StopReason
from games.play import creation, ending
from games.store.table import AnyTable

CPU = "cpu"


class WouldForfeit(Exception):
    def __init__(self, match: Match) -> None:
        self.match = match


def dice(table: AnyTable, first_game: str = "") -> Random:
    """They fall alike for whoever reaches this position on that game's deal, and nobody can foresee them."""
    position = msgpack.encode((first_game or table.id, table.game.rules.view(table.state, None)))
    return Random(salted_hmac("dice", position, algorithm="sha256").digest())


def at_stake(user_id: int | None) -> QuerySet[Match]:
    """The games that a new one would count as lost, so that a loss cannot be dodged."""
    ranked = Seat.objects.of(user_id).filter(as_guest=False).values("match")
    return Match.objects.unfinished().filter(mode=CPU, pk__in=ranked)


@transaction.atomic
def against_cpus(
    user_id: int,
    game: Game,
    options: Mapping[str, Any],
    cpus: Sequence[str],
    pace: float = 1.0,
    idempotency_key: str = "",
    given_up: Collection[str] = (),
) -> Match:
    """A button that is pressed twice sends the same key, and leads to one game.

    Raises WouldForfeit for a game at stake that the player has not named in `given_up`.
    """
    choices = f"user {user_id} {game.slug} {options} {cpus}"
    if isinstance(outcome := creation.outcome_of_press(user_id, choices, idempotency_key), Match):
        return outcome
    for unfinished in at_stake(user_id).filter(game=game.slug):
        if unfinished.pk not in given_up:
            raise WouldForfeit(unfinished)
        ending.stop(unfinished.pk, StopReason.REPLACED)
    seats: list[creation.SeatSpec] = [user_id, *cpus]
    seated = creation.by_lot(seats) if game.shuffles_seats else seats
    return creation.create(game, CPU, options, seated, id=outcome, pace=pace)
