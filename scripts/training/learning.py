"""Gradient steps, in plain numpy."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import Matrix, Network, as_chance

Indices = NDArray[np.integer]


class Learner(Network):
    """A network with Adam's running moments."""

    def __init__(self, widths: Sequence[int], rng: np.random.Generator) -> None:
        parameters: list[Matrix] = []
        for fan_in, fan_out in pairwise((*widths, 1)):
            scale = 0.01 if fan_out == 1 else (2 / fan_in) ** 0.5
            parameters += [rng.normal(0, scale, (fan_in, fan_out)).astype("f"), np.zeros(fan_out, "f")]
        super().__init__(parameters)
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]
        self.steps = np.zeros(())

    @property
    def arrays(self) -> list[NDArray[np.floating]]:
        """All that a checkpoint must keep."""
        return [*self.parameters, *self.means, *self.squares, self.steps]

    def grow_from(self, smaller: Network, loudness: float) -> None:
        """Gives the smaller network's scores times `loudness`. New inputs and units start with no say."""
        for mine, theirs in zip(self.parameters, smaller.parameters, strict=True):
            mine[..., : theirs.shape[-1]] = 0
            mine[tuple(map(slice, theirs.shape))] = theirs
        for parameter in self.parameters[-2:]:
            parameter *= loudness

    def descend(self, layers: list[Matrix], slope: NDArray[np.floating], rate: float) -> None:
        """One step, given the loss's slope at each row's score."""
        flowing = slope.astype("f")[:, None]
        gradients: list[Matrix] = []
        for depth in reversed(range(len(layers) - 1)):
            gradients[:0] = [layers[depth].T @ flowing, flowing.sum(axis=0)]
            if depth:
                flowing = np.dot(flowing, self.parameters[2 * depth].T)
                flowing *= layers[depth] > 0
        self.steps += 1
        rate *= float((1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps))
        for parameter, gradient, mean, square in zip(
            self.parameters, gradients, self.means, self.squares, strict=True
        ):
            # The floors keep dead units' moments from decaying into denormal numbers, which are slow.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient**2 + 1e-20 - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)

    def learn_chances(self, rows: Matrix, outcomes: Matrix, rate: float) -> None:
        layers = self.activations(rows)
        self.descend(layers, (as_chance(layers[-1][:, 0]) - outcomes) / len(rows), rate)

    def learn_moves(
        self,
        rows: Matrix,
        values: Matrix,
        sizes: Indices,
        chosen: Indices,
        returns: Matrix,
        rate: float,
        curiosity: float,
    ) -> None:
        """Leans to the choices that the critic values, corrected by how the one made turned out."""
        layers, starts = self.activations(rows), starts_of(sizes)
        shares = softmax_by_decision(layers[-1][:, 0], sizes)
        worth = values - curiosity * np.log(shares)
        surprise = returns - values[starts + chosen]
        pull = shares * (worth - np.repeat(np.add.reduceat(shares * worth, starts) + surprise, sizes))
        pull[starts + chosen] += surprise
        self.descend(layers, -pull / len(sizes), rate)


def starts_of(sizes: Indices) -> Indices:
    return np.cumsum(sizes) - sizes


def softmax_by_decision(scores: Matrix, sizes: Indices) -> Matrix:
    starts = starts_of(sizes)
    weights = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), -20))
    shares: Matrix = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
    return shares
