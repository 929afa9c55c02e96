"""A small fully connected network that gives each row of features one score."""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
WEIGHTS = Path(__file__).parent / "weights"


# Hard's choice of move, the chance of winning the game during a round, and that chance between rounds.
Job = Literal["moves", "chances", "standings"]


def weights_file(seats: int, job: Job = "moves") -> Path:
    return WEIGHTS / f"{'two' if seats == 2 else 'more'}-{job}.npz"


class Network:
    def __init__(self, parameters: list[Matrix]) -> None:
        self.parameters = parameters  # weights and biases, alternating

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            return cls([stored[name].astype(np.float32) for name in stored.files])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(parameter.astype(np.float16) for parameter in self.parameters))

    def activations(self, rows: Matrix) -> list[Matrix]:
        layers = [rows]
        for weights, bias in zip(self.parameters[:-2:2], self.parameters[1:-2:2], strict=True):
            layer = layers[-1] @ weights
            layer += bias
            layers.append(np.maximum(layer, np.zeros_like(bias), out=layer))
        return [*layers, layers[-1] @ self.parameters[-2] + self.parameters[-1]]

    def scores(self, rows: Matrix) -> Matrix:
        return self.activations(rows)[-1][:, 0]

    def chances(self, rows: Matrix) -> Matrix:
        return as_chance(self.scores(rows))


def as_chance(log_odds: Matrix) -> Matrix:
    chance: Matrix = (1 + np.tanh(log_odds / 2)) / 2
    return chance


@cache
def shipped(seats: int, job: Job) -> Network:
    return Network.load(weights_file(seats, job))
