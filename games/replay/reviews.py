"""One seat's game in review. Slow work: it gives way to the tables, and is done once for all who ask."""

from collections.abc import Hashable
from heapq import nlargest
from typing import Any, NamedTuple

from games.bots.game import MOMENTS
from games.replay.frames import Remark, Replay
from games.rules import record as records
from games.store.slow import Shared, giving_way, release_connection

MOST_POINTS = 150


class Review(NamedTuple):
    chances: dict[int, float]  # by frame, in order. Empty where the coach cannot judge them.
    moments: list[Remark]  # in the order of play
    limits: list[Any]  # what the coach says before the first deal


_KEPT = Shared[Review](200, weigh=lambda review: 1)


def review_of(key: Hashable, replay: Replay, seat: int) -> Review:
    """`key` names the replay."""
    return _KEPT.get((key, seat), lambda: _review(replay, seat))


def _review(replay: Replay, seat: int) -> Review:
    release_connection()
    game, events, stops = replay.game, replay.record.events, replay.stops
    assert game.reviewer
    charted = {*stops[:: len(stops) // MOST_POINTS + 1], stops[-1]}
    chances: dict[int, float] = {}
    moments: list[Remark] = []
    for frame, state in giving_way(enumerate(records.states(game.rules, replay.record))):
        if moment := frame < len(events) and game.reviewer.moment(state, events[frame], seat):
            found = Remark(frame, game.rules.score(state).rounds, moment)
            moments = nlargest(MOMENTS, [*moments, found], key=lambda each: each.detail.weight)
        if (moment or frame in charted) and (chance := game.reviewer.chance(state, seat)) is not None:
            chances[frame] = chance
    limits = [remark.detail for remark in replay.remarks_at(0, replay.state_at(0), seat)]
    return Review(chances, sorted(moments, key=lambda each: each.frame), limits)
