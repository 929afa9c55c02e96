"""Shows that each level beats the one below, under each rule, preset and size of table.

Run it as `python -m scripts.measure.strength presets hard`. It exits with 1 if a lead is within its interval.
"""

import argparse
import sys
from itertools import islice
from random import Random
from typing import NamedTuple

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import bouts, interval
from games.present.rainbow.presets import PRESETS, USUAL
from rainbow_site.cli.arguments import between


class Table(NamedTuple):
    name: str
    rules: tuple[str, ...]
    seats: int

    @property
    def even_share(self) -> float:
        return (1 + ("teams" in self.rules)) / self.seats


def _alone(key: str) -> Table:
    rules = (key, "last_call") if key == "catch" else (key,)  # Catch does nothing without it
    return Table(RAINBOW.optional_rules[key].name, rules, 4 if key == "teams" else 2)


TABLES = {
    "rules": [*map(_alone, RAINBOW.optional_rules), Table("Rainbow", USUAL, 10)],
    "presets": [
        *(Table(key.title(), preset.rules, seats) for key, preset in PRESETS.items() for seats in (2, 4)),
        Table("Rainbow in teams", (*USUAL, "teams"), 4),
        Table("Rainbow", USUAL, 6),
    ],
}
BELOW = {"normal": "easy", "hard": "normal"}


def wins(table: Table, level: str, others: str, games: int, rounds: int, seed: int) -> float:
    """Of one seat, or one team, against `others` in every other seat."""
    sides = round(1 / table.even_share)
    levels = [others if seat % sides else level for seat in range(table.seats)]
    options = dict.fromkeys(table.rules, True) | {"rounds": rounds}
    return sum(bout.shares[0] for bout in islice(bouts(RAINBOW, options, levels, Random(seed)), games))


def in_words(won: float, games: int) -> str:
    low, high = interval(won, games)
    return f"{won / games:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", choices=TABLES, help="each rule alone and ten seats, or the presets")
    parser.add_argument("level", choices=BELOW, help="it plays against the level below")
    parser.add_argument("--games", type=between(1, 10**6), default=1000, help="for each figure")
    parser.add_argument("--rounds", type=between(1, 10), default=1)
    parser.add_argument("--seed", type=int, default=14)
    args = parser.parse_args()
    print(f"| Rules | Seats | Even share | {args.level.title()} |\n|---|---|---|---|")
    short = []
    for table in TABLES[args.tables]:
        won = wins(table, args.level, BELOW[args.level], args.games, args.rounds, args.seed)
        figures = f"{table.even_share:.0%} | {in_words(won, args.games)}"
        print(f"| {table.name} | {table.seats} | {figures} |", flush=True)
        if interval(won, args.games)[0] <= table.even_share:
            short.append(f"{table.name} at {table.seats} seats")
    if short:
        sys.exit(f"Not shown for: {', '.join(short)}.")


if __name__ == "__main__":
    main()
