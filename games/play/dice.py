"""The CPUs' own dice, which never come from a match's seed."""

from random import Random, SystemRandom

from games.store.table import AnyTable

_SYSTEM = SystemRandom()


def for_cpu(table: AnyTable) -> Random:
    return _SYSTEM
