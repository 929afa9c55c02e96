"""Describes games between rounds, as numbers for the network that says who will win them."""

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import WEIGHTS, Matrix
from games.bots.rainbow.stakes import HAND
from games.rules.rainbow import MOST_SEATS

# Those that the networks were trained on, in the order of their inputs.
RULES = tuple((WEIGHTS / "rules.txt").read_text().split())
# `rounds` or `target` is 0, and `round` counts those that have been played.
STANDING = np.dtype(
    [
        ("seats", "i4"),
        ("rules", "i4", len(RULES)),
        ("rounds", "i4"),
        ("target", "i4"),
        ("round", "i4"),
        ("scores", "i4", MOST_SEATS),
    ]
)
RIVALS = 3


def describe_standings(games: NDArray[np.void], seat: NDArray[np.integer]) -> Matrix:
    """A row for each game, from the side of the seat given for it."""
    seats, scores, target = games["seats"], games["scores"], games["target"]
    side = 1 + games["rules"][:, RULES.index("teams")]
    sides, scale = seats // side, HAND * (seats - side)
    mine, places = scores[np.arange(len(games)), seat], np.arange(MOST_SEATS)
    is_rival = (places < sides[:, None]) & (places != (seat % sides)[:, None])
    rivals = -np.sort(np.where(is_rival, -scores, 10**6), axis=1)[:, :RIVALS]
    to_go = np.maximum(target - scores.max(axis=1), 0) / scale
    left = np.where(target, np.minimum(1 + 1.5 * to_go, 20), np.maximum(games["rounds"] - games["round"], 1))
    leads = (mine[:, None] - rivals) / (scale * np.sqrt(left))[:, None]
    columns = [
        games["rules"],
        *(np.tanh(leads * sharpness) for sharpness in (0.3, 1, 4)),
        *(
            np.where(target, np.exp(np.minimum(score - target, 0) / scale), 0)
            for score in (mine, rivals[:, 0])
        ),
        target > 0,
        left == 1,
        left == 2,
        1 / left,
        2 / sides,
        np.log(sides),
        games["round"] % seats == seat,
    ]
    return np.column_stack(columns).astype(np.float32)
