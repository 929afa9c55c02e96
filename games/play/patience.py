"""How long a table waits for one person over a whole game, however often they take their seat back."""

from games.store.table import AnyTable, TableSeat

IDLE_SECONDS = 120
# Clocks that run out use this up. Each move of one's own earns a short clock's worth back.
ALLOWANCE = 100
SHORT_CLOCK = 10
LAST_CHANCES = 3


def clock_of(table: AnyTable, seat: TableSeat) -> int:
    return min(table.clock, max(ALLOWANCE - seat.waited, SHORT_CLOCK))


def idle_limit(seat: TableSeat) -> int:
    """With no clock, the others may hand the seat to a CPU after this long."""
    return max(IDLE_SECONDS - seat.waited, SHORT_CLOCK)


def is_used_up(seat: TableSeat) -> bool:
    return seat.waited >= ALLOWANCE


def may_come_back(table: AnyTable, seat: TableSeat) -> bool:
    return not table.clock or seat.waited < ALLOWANCE + LAST_CHANCES * SHORT_CLOCK


def after_own_move(seat: TableSeat) -> int:
    return max(seat.waited - SHORT_CLOCK, 0)
