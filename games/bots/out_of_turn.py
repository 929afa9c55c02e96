"""Asks the CPUs whether they have a move to make before the player in turn does."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.bots.game import Game
from games.rules.protocol import Event


def interjection(game: Game, state: Any, levels: Mapping[int, str], dice: Random) -> tuple[int, Event] | None:
    """The next seat to catch, call or jump in, and its move, which must name `waiting.prompt_for(seat)`.

    `levels` holds the seats that CPUs play. Ask again after each move that this gives, and after None
    not until the next turn move: then each CPU has had one chance at each kind of move.
    """
    waiting = game.rules.waiting(state)
    if waiting is None or not waiting.seconds:
        return None
    seats = [seat for seat in waiting.actors if levels.get(seat) in game.interjections]
    dice.shuffle(seats)
    asked = [(seat, game.interjections[levels[seat]](game.rules.view(state, seat), dice)) for seat in seats]
    offers = [(seat, move) for seat, move in asked if move]
    # A play would end everyone's chance to catch or call, so it comes last.
    return min(offers, key=lambda offer: offer[1]["type"] == "play", default=None)
