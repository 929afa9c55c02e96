"""A stored match as a game record."""

import json
from collections.abc import Sequence

from django.db.models import TextField
from django.db.models.functions import Cast

from games.models import Match
from games.rules.record import Player, Record
from games.stats.slow import giving_way


def record_of(match: Match, names: Sequence[str]) -> Record:
    assert match.ended, "A running game's record would show its hands."
    cpus = match.seats.order_by("number").values_list("cpu", flat=True)
    players = tuple(Player(name, cpu or None) for name, cpu in zip(names, cpus, strict=True))
    # As text, or the ORM would decode them all without a pause.
    texts = match.log.filter(seq__lt=match.version).order_by("seq").values_list(Cast("event", TextField()))
    return Record(match.game, players, match.options, [json.loads(text) for (text,) in giving_way(texts)])
