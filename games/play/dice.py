"""The CPUs' own dice, which never come from a match's seed."""

from datetime import date
from random import Random, SystemRandom
from typing import Any

from msgspec import msgpack

from games.bots.game import Game
from games.store.table import AnyTable

_SYSTEM = SystemRandom()


def for_cpu(table: AnyTable) -> Random:
    return _SYSTEM if table.day is None else for_daily_deal(table.day, table.game, table.state)


def for_daily_deal(day: date, game: Game, state: Any) -> Random:
    """The same for everyone who reaches this position, and made only from what an onlooker sees."""
    return Random(msgpack.encode((day, game.rules.view(state, None))))
