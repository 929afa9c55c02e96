"""Gradient steps for the policy and its critic, in plain numpy."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import Matrix, Network

HIDDEN = (96, 48)
CLIP = 0.2
EPOCHS = 2
MINIBATCH = 1024


@dataclass(slots=True)
class Decision:
    rows: Matrix
    chosen: int
    probability: float
    value: float  # the critic's view of the position, before choosing
    chosen_value: float
    target: float = 0.0  # the return that followed


class Learner(Network):
    """A network with Adam's running moments."""

    def __init__(self, features: int, rng: np.random.Generator) -> None:
        parameters: list[Matrix] = []
        for fan_in, fan_out in pairwise((features, *HIDDEN, 1)):
            scale = 0.01 if fan_out == 1 else (2 / fan_in) ** 0.5
            parameters += [rng.normal(0, scale, (fan_in, fan_out)).astype("f"), np.zeros(fan_out, "f")]
        super().__init__(parameters)
        self.moments = [(np.zeros_like(p), np.zeros_like(p)) for p in parameters]
        self.steps = 0

    def descend(self, layers: list[Matrix], slope: NDArray[np.floating], rate: float) -> None:
        """One step, given the loss's slope at each row's score."""
        flowing = slope.astype("f")[:, None]
        gradients: list[Matrix] = []
        for depth in reversed(range(len(layers) - 1)):
            gradients[:0] = [layers[depth].T @ flowing, flowing.sum(axis=0)]
            if depth:
                flowing = (flowing @ self.parameters[2 * depth].T) * (layers[depth] > 0)
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for parameter, gradient, (mean, square) in zip(self.parameters, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


def softmax_by_decision(scores: Matrix, sizes: NDArray[np.integer]) -> Matrix:
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    shares: Matrix = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
    return shares


def learn(
    policy: Learner | None, critic: Learner, decisions: list[Decision], left: float, rng: np.random.Generator
) -> None:
    """`left` falls from 1 to 0 over the run, taking the learning rate and the exploration with it."""
    rate, entropy_bonus = 1.2e-3 * (0.03 + left), 0.004 + 0.025 * left
    for _ in range(EPOCHS):
        order = rng.permutation(len(decisions))
        for part in np.array_split(order, max(len(order) // MINIBATCH, 1)):
            batch = [decisions[index] for index in part]
            rows = np.concatenate([decision.rows for decision in batch])
            sizes = np.array([len(decision.rows) for decision in batch])
            starts = np.cumsum(sizes) - sizes
            chosen = starts + [decision.chosen for decision in batch]
            targets = np.array([decision.target for decision in batch])
            advantage = targets - [decision.value for decision in batch]
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)

            layers = critic.activations(rows[chosen])
            critic.descend(layers, (layers[-1][:, 0] - targets) / len(batch), rate)
            if policy is None:
                continue

            layers = policy.activations(rows)
            shares = softmax_by_decision(layers[-1][:, 0], sizes)
            ratio = shares[chosen] / [decision.probability for decision in batch]
            pull = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
            slope = np.repeat(pull, sizes) * shares
            slope[chosen] -= pull
            logs = np.log(shares + 1e-9)
            entropy = -np.add.reduceat(shares * logs, starts)
            slope += entropy_bonus * shares * (logs + np.repeat(entropy, sizes))
            policy.descend(layers, slope / len(batch), rate)
