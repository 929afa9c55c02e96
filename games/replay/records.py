"""A stored match as a game record."""

import json
from collections.abc import Collection, Sequence

from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec.structs import replace

from games.catalog import GAMES
from games.models import Match
from games.rules.record import Record, RecordSeat
from games.stats.outcome import Facts, SeatFacts, facts_of
from games.store.slow import giving_way


def record_of(match: Match, names: Sequence[str]) -> Record:
    assert match.ended, "A running game's record would show its hands."
    seats = match.seats.order_by("number").values_list("cpu", "hint_at_prompt")
    players = tuple(
        RecordSeat(name, cpu or None, hinted=hint_at >= 0)
        for name, (cpu, hint_at) in zip(names, seats, strict=True)
    )
    # As text, or the ORM would decode them all without a pause.
    texts = match.log.filter(seq__lt=match.version).order_by("seq").values_list(Cast("event", TextField()))
    events = [json.loads(text) for (text,) in giving_way(texts)]
    oldest = GAMES[match.game].rules.record_format(match.options, len(players))
    return Record(match.game, players, match.options, events, format=oldest, seal=match.public_seal)


def marked_record_of(match: Match, names: Sequence[str]) -> Record:
    """For download: with the facts that it needs to end the same way wherever it is watched."""
    record, facts = record_of(match, names), facts_of(match, match.seats.all())
    players = tuple(
        replace(player, absent=not (seat.arrived or seat.cpu), void=seat.voided, left=seat.left)
        for player, seat in zip(record.players, facts.seats, strict=True)
    )
    return replace(record, players=players, rated=facts.rated, void=facts.voided)


def facts_in(record: Record, away: Collection[int]) -> Facts:
    seats = tuple(
        SeatFacts(bool(player.cpu), number in away, not player.absent, player.void, player.left)
        for number, player in enumerate(record.players)
    )
    reason = record.events[-1]["reason"] if record.stopped else ""
    return Facts(seats, record.rated, record.stopped, reason, record.void)
