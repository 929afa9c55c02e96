"""Draws a table for its sockets, and does only once what is the same for all of them."""

from functools import cached_property

from games.present import tables
from games.present.fragments import use_language
from games.present.scene import common_to_all, live_scene
from games.store.table import AnyTable, TableSeat


class Drawings:
    def __init__(self, table: AnyTable, language: str) -> None:
        self.table, self.language, self.common = table, language, common_to_all(table)

    def for_seat(self, seat: TableSeat | None) -> str:
        with use_language(self.language):
            return tables.draw(live_scene(self.table, seat, self.common))

    @cached_property
    def for_watchers(self) -> str:
        return self.for_seat(None)


_latest: dict[str, Drawings] = {}


def drawings_of(table: AnyTable, language: str) -> Drawings:
    """One for each language is enough, as a push hands its table to one socket after another."""
    if language not in _latest or _latest[language].table is not table:
        _latest[language] = Drawings(table, language)
    return _latest[language]
