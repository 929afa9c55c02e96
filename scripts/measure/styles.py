"""Players of many styles and strengths, on whom the coach's grades are measured."""

from dataclasses import replace
from random import Random

from games.bots.game import Bot
from games.bots.rainbow.choices import DRAW, KEEP, Choice, as_move, candidates
from games.bots.rainbow.entry import RAINBOW
from games.bots.rainbow.levels import BOTS
from games.bots.rainbow.sense import must_keep
from games.rules.protocol import Event
from games.rules.rainbow.cards import COLOR, POINTS, points
from games.rules.rainbow.view import View


def slipping(style: str, percent: int) -> Bot:
    def move(view: View, dice: Random) -> Event:
        if dice.random() < percent / 100:
            return as_move(view, dice.choice(candidates(view)))
        return BOTS[style](view, dice)

    return move


def first_fit(view: View, dice: Random) -> Event:
    if must_keep(view) or not view.leads:
        return as_move(view, KEEP if view.drawn else DRAW)
    return as_move(view, Choice("play", view.leads[:1], COLOR[view.leads[0]] or "r"))


def spendthrift(view: View, dice: Random) -> Event:
    """Sheds the most points that it can, wilds first."""
    return as_move(view, max(candidates(view), key=lambda choice: (points(choice.cards), len(choice.cards))))


def miser(view: View, dice: Random) -> Event:
    """Plays its cheapest rank, as a whole set."""
    plays = [choice for choice in candidates(view) if choice.cards]
    return as_move(view, min(plays, key=lambda c: (POINTS[c.cards[0]], -len(c.cards)), default=DRAW))


SLIPS = [("practised", 5), ("practised", 25), ("practised", 60), ("hard", 15), ("hard", 40), ("careful", 30)]
STYLES: dict[str, Bot] = {
    **BOTS,
    "first-fit": first_fit,
    "spendthrift": spendthrift,
    "miser": miser,
    **{f"{style}-{percent}": slipping(style, percent) for style, percent in SLIPS},
}
WITH_STYLES = replace(RAINBOW, bots=STYLES)
