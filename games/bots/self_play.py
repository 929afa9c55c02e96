"""Whole games between CPUs, with no site around them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import NormalDist
from typing import Any

from games.bots.game import Game
from games.bots.out_of_turn import interjection
from games.rules.protocol import Event, Submission
from games.rules.record import Record, RecordSeat

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Bout:
    record: Record
    shares: list[float]  # of the win, by entrant. Partners each get their team's whole share.


def play_game(
    game: Game, options: Mapping[str, Any], levels: Sequence[str], chance: Random
) -> tuple[Record, Any]:
    rules, cpus = game.rules, dict(enumerate(levels))
    dice = Random(chance.getrandbits(64))  # no CPU may hold the generator that deals
    state = rules.initial(options, len(levels))
    log: list[Event] = []
    while waiting := rules.waiting(state):
        if waiting.seat is None:
            events = rules.advance(state, chance)
        else:
            seat, move = interjection(game, state, cpus, dice) or (
                waiting.seat,
                game.bots[levels[waiting.seat]](rules.view(state, waiting.seat), dice),
            )
            events = rules.decide(state, seat, Submission(move, waiting.prompt_for(seat)), chance)
        for event in events:
            state = rules.evolve(state, event)
        log += events
    players = tuple(RecordSeat(f"{level.title()} {seat + 1}", level) for seat, level in enumerate(levels))
    return Record(
        game.slug, players, dict(options), log, format=rules.record_format(options, len(levels))
    ), state


def bouts(game: Game, options: Mapping[str, Any], levels: Sequence[str], chance: Random) -> Iterator[Bout]:
    """Endless games, with every entrant one seat further on in each."""
    entrants = list(range(len(levels)))
    while True:
        record, state = play_game(game, options, [levels[entrant] for entrant in entrants], chance)
        score = game.rules.score(state)
        winners = {entrants[seat] for seat in score.winners}
        sides = {score.teams[seat] if score.teams else seat for seat in score.winners}
        yield Bout(record, [(entrant in winners) / len(sides) for entrant in range(len(levels))])
        entrants.insert(0, entrants.pop())


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for few games and lopsided shares."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 / (games + Z_95**2) * (wins * (games - wins) / games + Z_95**2 / 4) ** 0.5
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
