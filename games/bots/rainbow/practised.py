"""A yardstick that plays as an old hand does. Hard is measured against it, so it must never train against it.

It keeps draw cards as shields and wilds for the end, and attacks or sheds points when someone runs low.
"""

from random import Random

from games.bots.rainbow import doubt
from games.bots.rainbow.choices import CHALLENGE, Choice, as_move, candidates, goes_out
from games.bots.rainbow.sense import sensible, swap_gain
from games.bots.rainbow.tells import read_tells
from games.rules.protocol import Event
from games.rules.rainbow.cards import CARDS_OWED, COLOR, RANK, WILDS, points, without
from games.rules.rainbow.turns import direction_and_steps
from games.rules.rainbow.view import View

LOW = 2  # cards


def practised(view: View, dice: Random) -> Event:
    if doubt.challenges(view):
        return as_move(view, CHALLENGE)
    return as_move(view, max(sensible(view, candidates(view)), key=lambda choice: _merit(view, choice)))


def _merit(view: View, choice: Choice) -> float:
    if not choice.cards:
        return -100
    if goes_out(view, choice):
        return 1000
    assert view.seat is not None
    seats, rank, left = len(view.counts), RANK[choice.cards[0]], without(view.hand, choice.cards)
    following = (view.seat + view.direction) % seats
    direction, steps = direction_and_steps(rank, len(choice.cards), seats, view.direction)
    merit = 3.0 * swap_gain(view, choice) + sum(COLOR[card] == choice.color for card in left)
    merit += 2 * (read_tells(view)[following].at_most[choice.color] == 0)
    merit += 3 * (steps % seats == 0 and any(COLOR[card] in (choice.color, "") for card in left))
    if min(count for seat, count in enumerate(view.counts) if seat not in (view.seat, view.partner)) <= LOW:
        attacks = rank in CARDS_OWED or (direction, steps) != (view.direction, 1)
        merit += 12 * (attacks and view.counts[following] <= LOW)
        return merit + 2 * len(choice.cards) + points(choice.cards) / 5
    if rank in WILDS or rank in CARDS_OWED:
        return merit - (4 * (rank in CARDS_OWED) + 8 * (rank in WILDS)) * len(choice.cards)
    clears_rank = all(RANK[card] != rank for card in left)
    return merit + 6 * clears_rank - len(choice.cards) + points(choice.cards) / 20
