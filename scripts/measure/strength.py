"""Shows that Normal beats Easy, and that Hard is not worse than Normal, under each rule, preset and size.

Run it as `python -m scripts.measure.strength`. It exits with 1 if a row falls short.
"""

import argparse
import sys
from itertools import islice
from random import Random
from typing import NamedTuple

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import bouts, interval
from games.rules.optional import usual_choices
from games.rules.rainbow.options import OPTIONAL_RULES
from rainbow_site.cli.arguments import between

USUAL = tuple(usual_choices(OPTIONAL_RULES))
PRESETS = {
    "Rainbow": USUAL,
    "Classic": ("last_call", "catch", "challenge", "free_draw"),
    "Party": (*USUAL, "jump_in", "seven_zero", "catch"),
}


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


TABLES = [
    *map(_alone, RAINBOW.optional_rules),
    *(Table(name, rules, seats) for name, rules in PRESETS.items() for seats in (2, 4)),
    Table("Rainbow in teams", (*USUAL, "teams"), 4),
    *(Table("Rainbow", USUAL, seats) for seats in (6, 10)),
]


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
    parser.add_argument("--games", type=between(1, 10**6), default=1000, help="for each figure")
    parser.add_argument("--rounds", type=between(1, 10), default=1)
    parser.add_argument("--seed", type=int, default=14)
    args = parser.parse_args()
    print("| Rules | Seats | Even share | Normal against Easy | Hard against Normal |\n|---|---|---|---|---|")
    short = []
    for table in TABLES:
        normal = wins(table, "normal", "easy", args.games, args.rounds, args.seed)
        hard = wins(table, "hard", "normal", args.games, args.rounds, args.seed)
        figures = f"{table.even_share:.0%} | {in_words(normal, args.games)} | {in_words(hard, args.games)}"
        print(f"| {table.name} | {table.seats} | {figures} |", flush=True)
        if interval(normal, args.games)[0] <= table.even_share or hard / args.games < table.even_share:
            short.append(f"{table.name} at {table.seats} seats")
    if short:
        sys.exit(f"Not shown for: {', '.join(short)}.")


if __name__ == "__main__":
    main()
