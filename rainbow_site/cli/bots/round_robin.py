"""Every entrant against every other, ranked in one table whatever some of them do."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from rich.cells import cell_len, set_cell_size

from games.bots.self_play import Bout, interval
from games.rules.protocol import places_by
from rainbow_site.cli.bots.entrants import Entrant
from rainbow_site.cli.bots.faults import Fault, report
from rainbow_site.cli.bots.sitting import Sitting, Terms

# A bot is out after this many faults in a row, or this many hangs in all, since each wastes seconds.
STRIKES = 5
LINES_SHOWN = 20


class RoundRobin:
    def __init__(self, terms: Terms, entrants: Sequence[Entrant], games: int) -> None:
        self._terms, self._entrants, self._games = terms, entrants, games
        self._wins: dict[tuple[Entrant, Entrant], float] = {}  # of the first, against the second
        self._forfeits: Counter[Entrant] = Counter()
        self._in_a_row: Counter[Entrant] = Counter()
        self._hangs: Counter[Entrant] = Counter()
        self._out: dict[Entrant, Fault] = {}
        self._first_faults: dict[Entrant, Fault] = {}
        self._finishers: set[Entrant] = set()
        for entrant in entrants:
            entrant.lines_left = LINES_SHOWN

    def play(self, played: Callable[[Bout | None], None]) -> None:
        """`played` is told of each game, with None for one that was forfeited or left out."""
        copies = 2 if self._terms.options.get("teams") else 1
        for pair in combinations(self._entrants, 2):
            with Sitting(self._terms, pair * copies) as sitting:
                for number in range(self._games):
                    left_out = any(entrant in self._out for entrant in pair)
                    played(None if left_out else self._play_one(sitting, pair, number))
        for entrant, fault in self._first_faults.items():
            if entrant not in self._finishers:
                self._out.setdefault(entrant, fault)

    def table(self) -> list[str]:
        """Games against a bot that is out do not count, so that all have met the same opponents."""
        ranked = [entrant for entrant in self._entrants if entrant not in self._out]
        games = self._games * (len(ranked) - 1)
        won = {one: sum(self._wins.get((one, other), 0.0) for other in ranked) for one in ranked}
        ranked.sort(key=won.__getitem__, reverse=True)
        width = max(cell_len(entrant.name) for entrant in self._entrants)
        if len(ranked) < 2:
            lines = ["Fewer than two entrants could play, so there is no ranking."]
            lines += [f"  -  {entrant.name}" for entrant in ranked]
        else:
            lines = [f"{count_of_games(games)} each. Share of wins, with a 95% interval:"]
            places = places_by([round(won[entrant] * 2) for entrant in ranked])
            for place, entrant in zip(places, ranked, strict=True):
                forfeits = f"  {self._forfeits[entrant]:,} forfeited" if self._forfeits[entrant] else ""
                lines.append(f"{place:>3}  {share_row(entrant.name, width, won[entrant], games)}{forfeits}")
        return lines + [f"out  {fault}" for fault in self._out.values()]

    @property
    def has_ranking(self) -> bool:
        return len(self._entrants) - len(self._out) >= 2

    def _play_one(self, sitting: Sitting, pair: tuple[Entrant, Entrant], number: int) -> Bout | None:
        bout = None
        try:
            bout = sitting.play(number)
            shares = bout.shares[:2]
            self._finishers.update(pair)
            for entrant in pair:
                self._in_a_row[entrant] = 0
        except Fault as fault:
            self._penalise(fault)
            shares = [float(entrant is not fault.entrant) for entrant in pair]
        for sides, share in zip((pair, pair[::-1]), shares, strict=True):
            self._wins[sides] = self._wins.get(sides, 0.0) + share
        return bout

    def _penalise(self, fault: Fault) -> None:
        entrant = fault.entrant
        if self._first_faults.setdefault(entrant, fault) is fault:
            print(report(fault), end="\n\n", file=sys.stderr)
        self._forfeits[entrant] += 1
        self._in_a_row[entrant] += 1
        self._hangs[entrant] += fault.hung
        if not fault.foul or STRIKES in (self._in_a_row[entrant], self._hangs[entrant]):
            self._out[entrant] = fault


def count_of_games(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def share_row(name: str, width: int, wins: float, games: int) -> str:
    low, high = interval(wins, games)
    return f"{set_cell_size(name, width)} {wins / games:6.1%}  ({low:.1%} to {high:.1%})"
