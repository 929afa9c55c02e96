"""A small fully connected network that gives each row of features one score."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
WEIGHTS = Path(__file__).parent / "weights"


def weights_file(seats: int) -> Path:
    return WEIGHTS / ("two.npz" if seats == 2 else "more.npz")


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
            layers.append(np.maximum(layers[-1] @ weights + bias, 0))
        return [*layers, layers[-1] @ self.parameters[-2] + self.parameters[-1]]

    def scores(self, rows: Matrix) -> Matrix:
        return self.activations(rows)[-1][:, 0]
