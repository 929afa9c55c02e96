"""Whole games between CPUs, with no site around them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import inf
from random import Random
from statistics import NormalDist
from typing import Any

from games.bots.game import Game
from games.bots.out_of_turn import interjection
from games.rules.protocol import Event, RuleError, Score, Submission, Waiting
from games.rules.record import Record, RecordSeat

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Bout:
    record: Record
    shares: list[float]  # of the win, by entrant. Partners each get their team's whole share.


class Foul(Exception):
    """A player gave no legal move. `play_game` adds the position in which it was asked."""

    record: Record

    def __init__(self, seat: int, in_turn: bool, cause: str) -> None:
        super().__init__(cause)
        self.seat, self.in_turn = seat, in_turn


def play_game(
    game: Game, options: Mapping[str, Any], levels: Sequence[str], chance: Random, patience: float = inf
) -> tuple[Record, Any]:
    """The game is left unfinished once a round has taken `patience` moves."""
    rules, cpus = game.rules, dict(enumerate(levels))
    dice = Random(chance.getrandbits(64))  # no CPU may hold the generator that deals
    state = rules.initial(options, len(levels))
    players = tuple(RecordSeat(f"{level.title()} {seat + 1}", level) for seat, level in enumerate(levels))
    record = Record(game.slug, players, dict(options), [], format=rules.record_format(options, len(levels)))
    moves = 0
    while (waiting := rules.waiting(state)) and moves < patience:
        if waiting.seat is None:
            events, moves = rules.advance(state, chance), 0
        else:
            try:
                events, moves = _next_move(game, state, waiting, cpus, dice, chance), moves + 1
            except Foul as foul:
                foul.record = record
                raise
        for event in events:
            state = rules.evolve(state, event)
        record.events.extend(events)
    return record, state


def _next_move(
    game: Game, state: Any, waiting: Waiting, cpus: Mapping[int, str], dice: Random, chance: Random
) -> list[Event]:
    assert waiting.seat is not None
    early = interjection(game, state, cpus, dice)
    seat, move = early or (
        waiting.seat,
        game.bots[cpus[waiting.seat]](game.rules.view(state, waiting.seat), dice),
    )
    return judged(game, state, seat, move, not early, chance)


def judged(game: Game, state: Any, seat: int, move: Event, in_turn: bool, chance: Random) -> list[Event]:
    """The events that a move causes. Raises Foul."""
    waiting = game.rules.waiting(state)
    assert waiting
    try:
        return game.rules.decide(state, seat, Submission(move, waiting.prompt_for(seat)), chance)
    except RuleError as error:
        raise Foul(seat, in_turn, f"made an illegal move, {json.dumps(move):.200}. {error}") from None


def seating(entrants: int, number: int) -> list[int]:
    """Who sits where in a game of that number: every entrant is one seat further on in each."""
    return [(seat - number) % entrants for seat in range(entrants)]


def shares_of(score: Score, seated: Sequence[int]) -> list[float]:
    winners = {seated[seat] for seat in score.winners}
    sides = {score.teams[seat] if score.teams else seat for seat in score.winners}
    return [1 / len(sides) if entrant in winners else 0.0 for entrant in range(len(seated))]


def bouts(game: Game, options: Mapping[str, Any], levels: Sequence[str], chance: Random) -> Iterator[Bout]:
    """Endless games, with the seats rotating."""
    for number in count():
        seated = seating(len(levels), number)
        record, state = play_game(game, options, [levels[entrant] for entrant in seated], chance)
        yield Bout(record, shares_of(game.rules.score(state), seated))


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for few games and lopsided shares."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 / (games + Z_95**2) * (wins * (games - wins) / games + Z_95**2 / 4) ** 0.5
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
