"""Exact odds for a Multi-Match round.

A side is a four-digit number in base 36, its leftmost box first, so the sides that begin with the boxes
showing are one slice of a table. All 1,679,616 have distinct ranks, so counting wins is a sorted search.
"""

import threading
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from games.rules.multimatch.scoring import BOXES_A_SIDE, COLORS, COMBINATIONS, POINTS, Side
from games.rules.multimatch.state import Bet

SHADES = len(COLORS)
BOX_KINDS = SHADES**2
SIDES = BOX_KINDS**BOXES_A_SIDE

Numbers = NDArray[np.integer]
_building = threading.Lock()


class Odds(Struct, frozen=True):
    """For the bettor. `swing` is their expected points less the other side's, unmultiplied."""

    win: float
    lose: float
    tie: float
    swing: float


class Ranking(Struct, frozen=True):
    rank_of_side: Numbers
    level_of_side: Numbers  # a place in COMBINATIONS
    points_of_rank: Numbers


@lru_cache(maxsize=4096)
def odds(boxes: Side) -> Odds:
    """`boxes` are in the order shown, the bettor's first."""
    if not boxes:
        return Odds((1 - 1 / SIDES) / 2, (1 - 1 / SIDES) / 2, 1 / SIDES, 0.0)
    mine, _ = _completions(boxes[0::2])
    theirs, their_points_below = _completions(boxes[1::2])
    beaten, not_above = np.searchsorted(theirs, mine, "left"), np.searchsorted(theirs, mine, "right")
    pairs = len(mine) * len(theirs)
    wins, ties = int(beaten.sum()), int((not_above - beaten).sum())
    gained = int((beaten * ranking().points_of_rank[mine]).sum())
    given = int((their_points_below[-1] - their_points_below[not_above]).sum(dtype=np.int64))
    return Odds(wins / pairs, (pairs - wins - ties) / pairs, ties / pairs, (gained - given) / pairs)


def worth(bet: Bet) -> float:
    """The points that a bet added to its bettor's expected lead, when it was placed."""
    return (bet.factor - 1) * odds(bet.seen).swing


def ranking() -> Ranking:
    with _building:
        return _ranking()


def _completions(shown: Side) -> tuple[Numbers, Numbers]:
    """The sorted ranks of every side that begins so, and the running total of their points."""
    return _large_completions(shown) if len(shown) < 2 else _sorted_slice(shown)


def _sorted_slice(shown: Side) -> tuple[Numbers, Numbers]:
    prefix = 0
    for box in shown:
        prefix = prefix * BOX_KINDS + box.background * SHADES + box.word
    size = BOX_KINDS ** (BOXES_A_SIDE - len(shown))
    table = ranking()
    ranks = np.sort(table.rank_of_side[prefix * size : (prefix + 1) * size])
    totals = np.zeros(size + 1, dtype=np.int32)
    np.cumsum(table.points_of_rank[ranks], out=totals[1:])
    return ranks, totals


_large_completions = cache(_sorted_slice)


@cache
def _ranking() -> Ranking:
    # Eight rows: the first box's background and word, then the second's, and so on.
    colors = np.indices((SHADES,) * (2 * BOXES_A_SIDE), dtype=np.int8).reshape(2 * BOXES_A_SIDE, SIDES)
    backgrounds, words = colors[0::2], colors[1::2]
    matches = (backgrounds == words).sum(axis=0, dtype=np.int8)

    level = np.zeros(SIDES, dtype=np.int8)
    level[np.any([((backgrounds == c) | (words == c)).all(axis=0) for c in range(SHADES)], axis=0)] = 1
    level[(backgrounds == backgrounds[0]).all(axis=0) | (words == words[0]).all(axis=0)] = 2
    level[matches == BOXES_A_SIDE] = 3
    level[(colors == colors[0]).all(axis=0)] = 4

    # Sums of 7**count order sides as their sorted counts do, because there are only six counts.
    powers = 7 ** np.arange(9, dtype=np.int32)
    key = (level * 5 + np.where(level, 0, matches)).astype(np.int64) * 7**9
    for color in range(SHADES):
        key += powers[(colors == color).sum(axis=0, dtype=np.int8)]
    for box in reversed(range(BOXES_A_SIDE)):
        key *= BOX_KINDS
        key -= backgrounds[box] * SHADES + words[box]

    order = np.argsort(key)
    ranks = np.empty(SIDES, dtype=np.int32)
    ranks[order] = np.arange(SIDES, dtype=np.int32)
    by_level = np.array([POINTS.get(name, 0) for name in COMBINATIONS], dtype=np.int8)
    return Ranking(ranks, level, np.where(level, by_level[level], np.maximum(matches, 1))[order])
