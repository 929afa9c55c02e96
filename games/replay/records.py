"""A stored match as a game record."""

from collections.abc import Sequence

from games import log
from games.models import Match
from games.rules.record import Player, Record


def record_of(match: Match, names: Sequence[str]) -> Record:
    assert match.ended, "A running game's record would show its hands."
    cpus = match.seats.order_by("number").values_list("cpu", flat=True)
    players = tuple(Player(name, cpu or None) for name, cpu in zip(names, cpus, strict=True))
    return Record(match.game, players, match.options, log.events_of(match))
