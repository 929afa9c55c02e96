"""What it costs to draw a move for four seats, with slots and with ordinary rendering."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from random import Random
from sys import modules
from time import thread_time
from typing import Any
from unittest.mock import patch

from games.bots.self_play import play_game
from games.catalog import MAIN_GAME
from games.present import fragments, tables
from games.present.scene import common_to_all, live_scene
from games.rules import record
from games.store.table import AnyTable, Table, TableSeat


@contextmanager
def plain_rendering() -> Iterator[None]:
    """Each fragment with slots is rendered every time. Those without stay cached."""
    quick = fragments.fragment

    def plain(template: str, slots: Mapping[str, object] | None = None, /, **context: Any) -> str:
        return (
            fragments.render(template, context | {fragments.SLOTS: slots})
            if slots
            else quick(template, **context)
        )

    with ExitStack() as patches:
        for name, module in list(modules.items()):
            if name.startswith("games.") and getattr(module, "fragment", None) is quick:
                patches.enter_context(patch.object(module, "fragment", plain))
        fragments.clear_caches()
        yield
    fragments.clear_caches()


def compare() -> dict[str, float]:
    with plain_rendering():
        plain = _milliseconds_a_move()
    return {"with_slots_ms": _milliseconds_a_move(), "only_leaves_cached_ms": plain}


def _milliseconds_a_move() -> float:
    options, moves = dict(MAIN_GAME.random_match or {}), list[AnyTable]()
    for number in range(30):
        seats = [TableSeat(seat, user_id=seat + 1, nickname=f"p{number}-{seat}") for seat in range(4)]
        game = play_game(MAIN_GAME, options, ["normal"] * 4, Random(number))[0]
        states = (state for state in record.states(MAIN_GAME.rules, game) if state.turn and not state.debts)
        moves += [Table("id", MAIN_GAME.slug, "room", seats, state, options) for state in states]
    started = 0.0
    with fragments.use_language("en"):
        for count, table in enumerate(moves):
            if count == len(moves) // 2:  # the first half warms the caches
                started = thread_time()
            common = common_to_all(table)
            for seat in table.seats:
                tables.draw(live_scene(table, seat, common))
    return round((thread_time() - started) * 2000 / len(moves), 2)
