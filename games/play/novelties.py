"""The rules that a newcomer has yet to meet. Each is explained in the turn in which it first comes up."""

from typing import Any

from games.bots.game import Game, Novelty
from games.store.table import AnyTable, TableSeat


def in_this_turn(game: Game, seat: TableSeat, view: Any) -> dict[str, Novelty]:
    unmet = {name: game.novelties[name] for name in seat.unexplained.split()}
    return {name: novelty for name, novelty in unmet.items() if novelty.has_come_up(view)}


def note_those_met(table: AnyTable, seat: TableSeat) -> None:
    """Before the seat's move."""
    view = table.game.rules.view(table.state, seat.number)
    met = [name for name, each in in_this_turn(table.game, seat, view).items() if not each.may_pass_by(view)]
    seat.unexplained = " ".join(name for name in seat.unexplained.split() if name not in met)
