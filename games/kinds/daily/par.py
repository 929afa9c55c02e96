"""Par for a daily deal: what the CPU scores against itself in the player's seat."""

import json
from datetime import date
from itertools import count
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import msgpack

from games.catalog import MAIN_GAME
from games.kinds.daily.scores import margin_of
from games.models import Deal
from games.rules.protocol import Event, Submission
from games.rules.record import Record, RecordSeat
from games.rules.seal import new_seal
from games.store.slow import giving_way

# Frozen, so that a past date is practised as it was played.
OPTIONS = MappingProxyType({"stacking": True, "multi_play": True, "last_call": True, "rounds": 3})
LEVEL = "hard"


def dice(day: date | None, state: Any) -> Random:
    """The same for everyone who reaches this position, and made only from what an onlooker sees."""
    return Random(msgpack.encode((day, MAIN_GAME.rules.view(state, None))))


def deal_of(day: date) -> Deal:
    """Of two first players at once, both get the deal that was stored first. Hold no lock: it is slow."""
    if deal := Deal.objects.filter(day=day).first():
        return deal
    Deal.objects.bulk_create([_new_deal(day)], ignore_conflicts=True)
    return Deal.objects.get(day=day)


def _new_deal(day: date) -> Deal:
    rules, seal, log = MAIN_GAME.rules, new_seal(), list[Event]()
    state = rules.initial(OPTIONS, 2)
    for _ in giving_way(count()):
        if (waiting := rules.waiting(state)) is None:
            break
        if waiting.seat is None:
            events = rules.advance(state, seal)
        else:
            move = MAIN_GAME.bots[LEVEL](rules.view(state, waiting.seat), dice(day, state))
            events = rules.decide(state, waiting.seat, Submission(move, waiting.prompt), seal)
        for event in events:
            state = rules.evolve(state, event)
        log += events
    players = (RecordSeat("Par", LEVEL), RecordSeat("CPU", LEVEL))
    record = Record(MAIN_GAME.slug, players, dict(OPTIONS), log, format=rules.record_format(OPTIONS, 2))
    return Deal(day, seal.seed, margin_of(rules.score(state)), json.dumps(record.as_json()))
