"""Stands in for an absent bettor: keeps the game going, and never stakes their points."""

from random import Random

from games.rules.multimatch.state import View
from games.rules.protocol import Event


def stand_in(view: View, chance: Random) -> Event:
    return {"type": "reveal" if view.board.running else "start"}
