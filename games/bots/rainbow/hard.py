"""Hard: a trained network scores each sensible move, from the seat's view alone."""

from random import Random

import numpy as np

from games.bots.rainbow import doubt
from games.bots.rainbow.choices import CHALLENGE, DRAW, Choice, as_move, candidates, goes_out, moves_hands
from games.bots.rainbow.features import describe
from games.bots.rainbow.network import Matrix, shipped
from games.bots.rainbow.sense import sensible
from games.rules.protocol import Event
from games.rules.rainbow.cards import CARDS_OWED, RANK, WILDS
from games.rules.rainbow.turns import direction_and_steps
from games.rules.rainbow.view import View


def hard(view: View, dice: Random) -> Event:
    if doubt.challenges(view):
        return as_move(view, CHALLENGE)
    choices = shortlist(view)
    best = 0 if len(choices) == 1 else int(scores(view, choices).argmax())
    return as_move(view, choices[best])


def shortlist(view: View) -> list[Choice]:
    """Not left to the network: going out, and stopping the last card of a next player who is not behind."""
    choices = sensible(view, candidates(view))
    if going_out := [choice for choice in choices if goes_out(view, choice)]:
        return going_out[:1]
    if not view.pending and any(choice.cards and choice.cards[0] not in WILDS for choice in choices):
        # A free draw may save a wild. Hoarding beyond that would only drag the round out.
        choices = [choice for choice in choices if choice != DRAW]
    assert view.seat is not None
    following = (view.seat + view.direction) % len(view.counts)
    if view.counts[following] == 1 and view.scores[following] >= view.scores[view.seat]:
        return [choice for choice in choices if _stops_next_player(view, choice)] or choices
    return choices


def scores(view: View, choices: list[Choice]) -> Matrix:
    """Log-odds of picking each choice, up to a constant."""
    return shipped(len(view.counts), "moves").scores(np.array(describe(view, choices), dtype=np.float32))


def _stops_next_player(view: View, choice: Choice) -> bool:
    if not choice.cards:
        return False
    rank = RANK[choice.cards[0]]
    turn_goes = direction_and_steps(rank, len(choice.cards), len(view.counts), view.direction)
    return rank in CARDS_OWED or turn_goes != (view.direction, 1) or moves_hands(view, choice)
