"""The rules that a newcomer has yet to meet. Each is explained in the turn in which it first comes up."""

from games.store.table import AnyTable, TableSeat


def in_this_turn(table: AnyTable, seat: TableSeat) -> list[str]:
    view = table.game.rules.view(table.state, seat.number)
    return [name for name in seat.unexplained.split() if table.game.novelties[name].has_come_up(view)]


def note_those_met(table: AnyTable, seat: TableSeat) -> None:
    """Before the seat's move."""
    view = table.game.rules.view(table.state, seat.number)
    met = [name for name in in_this_turn(table, seat) if not table.game.novelties[name].may_pass_by(view)]
    seat.unexplained = " ".join(name for name in seat.unexplained.split() if name not in met)
