"""How long a table waits for one person over a whole game, however often they take their seat back."""

from games.table import AnyTable, Sitter

IDLE_SECONDS = 120
# Clocks that run out use this up. Each move of one's own earns a short clock's worth back.
ALLOWANCE = 100
SHORT_CLOCK = 10
LAST_CHANCES = 3


def clock_of(table: AnyTable, sitter: Sitter) -> int:
    return min(table.clock, max(ALLOWANCE - sitter.waited, SHORT_CLOCK))


def idle_limit(sitter: Sitter) -> int:
    """With no clock, the others may hand the seat to a CPU after this long."""
    return max(IDLE_SECONDS - sitter.waited, SHORT_CLOCK)


def is_used_up(sitter: Sitter) -> bool:
    return sitter.waited >= ALLOWANCE


def may_come_back(table: AnyTable, sitter: Sitter) -> bool:
    return not table.clock or sitter.waited < ALLOWANCE + LAST_CHANCES * SHORT_CLOCK


def after_own_move(sitter: Sitter) -> int:
    return max(sitter.waited - SHORT_CLOCK, 0)
