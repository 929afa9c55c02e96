"""Who sits with whom in a heat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

TABLE_SIZE = 4
SWAPS_A_PERSON = 60
# A turn at a table with CPUs weighs as much as this many repeated table-mates.
CPU_TURN = 3


def tables_for(people: Sequence[int], earlier: Iterable[Sequence[int]], dice: Random) -> list[list[int]]:
    """By lot, at as few tables as will hold them. `earlier` has the people of each table so far."""
    met, with_cpus = Counter[frozenset[int]](), Counter[int]()
    for table in earlier:
        met.update(map(frozenset, combinations(table, 2)))
        with_cpus.update(table if len(table) < TABLE_SIZE else ())

    def staleness(table: list[int]) -> int:
        cpu_turns = sum(with_cpus[person] for person in table) if len(table) < TABLE_SIZE else 0
        return CPU_TURN * cpu_turns + sum(met[frozenset(pair)] for pair in combinations(table, 2))

    count, by_lot = -(-len(people) // TABLE_SIZE), dice.sample(people, len(people))
    tables = [by_lot[number::count] for number in range(count)]
    for _ in range(SWAPS_A_PERSON * len(people) if count > 1 and met else 0):
        one, other = dice.sample(tables, 2)
        here, there = dice.randrange(len(one)), dice.randrange(len(other))
        before = staleness(one) + staleness(other)
        one[here], other[there] = other[there], one[here]
        if staleness(one) + staleness(other) > before:
            one[here], other[there] = other[there], one[here]
    return tables
