"""Entrants at one table, for a run of games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Any, Self

from msgspec import structs

from games.bots.game import Game
from games.bots.self_play import Bout, Foul, play_game, seating, shares_of
from games.rules.record import Record, RecordSeat
from rainbow_site.cli.bots.entrants import Entrant, FilePlayer
from rainbow_site.cli.bots.faults import Fault
from rainbow_site.cli.bots.launching import Running
from rainbow_site.cli.bots.process import Broken

# Legal moves can go round for ever. The built-in levels know better, but a bot may not.
LONGEST_ROUND = 3000


@dataclass(frozen=True)
class Terms:
    game: Game
    options: Mapping[str, Any]
    running: Running
    chance: Random  # deals the cards
    seeds: Random  # for the bots' own `random`


class Sitting:
    """A context manager, which ends the bots' processes. An entrant seated twice gets two."""

    def __init__(self, terms: Terms, entrants: Sequence[Entrant]) -> None:
        self._terms, self._entrants = terms, entrants
        self._players = {
            place: FilePlayer(terms.game, entrant, terms.running, terms.seeds)
            for place, entrant in enumerate(entrants)
            if entrant.path
        }
        self._levels = [str(place) if each.path else each.name for place, each in enumerate(entrants)]
        players = {str(place): player for place, player in self._players.items()}
        self._game = replace(
            terms.game,
            bots={**terms.game.bots, **{key: each.move for key, each in players.items()}},
            interjections={
                **terms.game.interjections,
                **{key: each.interject for key, each in players.items()},
            },
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for player in self._players.values():
            with suppress(KeyboardInterrupt):  # a second Ctrl-C must not leave the others running
                player.close()

    def start(self) -> None:
        """Raises Fault."""
        for place, player in self._players.items():
            try:
                player.start()
            except Broken as broken:
                player.close()
                raise Fault(self._entrants[place], broken, self._terms.running.flags) from None

    def play(self, number: int) -> Bout:
        """Nobody has a share of a game that was called off. Raises Fault."""
        self.start()
        terms, seated = self._terms, seating(len(self._entrants), number)
        levels, patience = [self._levels[place] for place in seated], LONGEST_ROUND if self._players else inf
        try:
            record, state = play_game(self._game, terms.options, levels, terms.chance, patience)
        except Foul as foul:
            if seated[foul.seat] not in self._players:
                raise
            foul.record = self._named(foul.record, seated)
            raise Fault(self._entrants[seated[foul.seat]], foul, terms.running.flags) from None
        return Bout(self._named(record, seated), shares_of(terms.game.rules.score(state), seated))

    def _named(self, record: Record, seated: Sequence[int]) -> Record:
        players = [
            RecordSeat(self._entrants[place].name) if place in self._players else player
            for place, player in zip(seated, record.players, strict=True)
        ]
        return structs.replace(record, players=tuple(players))
