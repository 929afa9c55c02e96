"""Asks a Rainbow CPU for its move in a set-up position."""

from random import Random

from games.bots.rainbow.entry import RAINBOW
from games.rules.protocol import Submission
from tests.records import ALL_ON, position, rainbow_record, state_of


def table(*hands, after=(), rules=ALL_ON, **more):
    return state_of(rainbow_record(position(*hands, **more), *after, rules=rules) | {"format": 2})


def move_of(level, state, seed=0):
    """Fails if the move is not legal."""
    move = RAINBOW.bots[level](RAINBOW.rules.view(state, state.turn), Random(seed))
    RAINBOW.rules.decide(
        state, state.turn, Submission(move, RAINBOW.rules.waiting(state).prompt_for(state.turn)), Random(seed)
    )
    return move


def moves_of(level, state, times):
    return [move_of(level, state, seed) for seed in range(times)]
