"""A finished game's awards and score chart.

They need the whole log, so a pushed table leaves a place for them, and the page fetches them afterwards.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.catalog import GAMES
from games.models import Match
from games.present import awards, charts
from games.present.fragments import render
from games.present.names import final_seat_views
from games.present.registry import PRESENTERS
from games.replay.records import record_of
from games.rules import record as records
from games.rules.protocol import Score
from games.store.slow import Shared, giving_way, release_connection

KEPT_ROUNDS = 5_000
BIG_TABLE = 6


class Highlights(NamedTuple):
    awards: list[awards.Given]
    totals: list[tuple[int, ...]]  # before the first round, then after each
    teams: tuple[int, ...]


_KEPT = Shared[Highlights](KEPT_ROUNDS, weigh=lambda kept: len(kept.totals) + 10)


def draw(match_id: str) -> SafeString:
    match = Match.objects.defer("snapshot").prefetch_related("seats__user").get(pk=match_id)
    seats = final_seat_views(match)
    try:
        found = _KEPT.get((match.pk, match.version), lambda: _read(record_of(match, [""] * len(seats))))
    except records.BadRecord:
        return SafeString()
    context = {
        "awards": [(given, seats[given.seat]) for given in found.awards],
        "chart": charts.score_chart(found.totals, seats, found.teams) if len(found.totals) > 2 else "",
    }
    return render("table/highlights.html", context)


def _read(record: records.Record) -> Highlights:
    release_connection()
    rules, presenter = GAMES[record.game].rules, PRESENTERS[record.game]
    scores: list[Score] = []

    def states() -> Iterator[Any]:
        for state in giving_way(records.states(rules, record)):
            score = rules.score(state)
            scores[score.rounds :] = [score]
            yield state

    feats = presenter.feats(states())
    # What a CPU did in someone's seat is not their doing.
    lent = {event["seat"] for event in record.events if event["type"] == "seat"}
    seats = [number for number in range(len(record.players)) if number not in lent]
    cpus = [number for number in seats if record.players[number].cpu]
    most = 4 if len(record.players) >= BIG_TABLE else 3
    given = awards.share_out(presenter.awards, feats, seats, cpus, most)
    return Highlights(given, [score.totals for score in scores], scores[-1].teams if scores else ())
