"""Trains Hard's two networks by PPO against the project's own rules. Run it as `scripts/train`."""

import argparse
import gc
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.rainbow.network import WEIGHTS, Network, weights_file
from scripts.training.learning import Learner, learn
from scripts.training.rounds import one_round, play_out

TWO, MORE = (2,), (3, 4, 4, 4)


class Stage(NamedTuple):
    name: str
    rounds: int
    rounds_a_batch: int
    rules_on: float  # the share of rounds
    boldness: float  # of its first step, falling to 0
    critic_batches: int = 0  # a trained policy waits this long for its new critic to catch up


TRAINING = Stage("training", 750_000, 600, rules_on=0.5, boldness=1.0)
# At a full table one move matters less, so it takes more rounds to tell good ones from luck.
POLISH = Stage("polish", 1_440_000, 2400, rules_on=0.8, boldness=0.3, critic_batches=25)
FINISH = Stage("finish", 900_000, 3600, rules_on=0.7, boldness=0.15, critic_batches=18)
COURSES = {TWO: (TRAINING, FINISH), MORE: (TRAINING, POLISH, FINISH)}


def run(stage: Stage, seat_counts: tuple[int, ...], folder: Path, scale: float) -> None:
    gc.disable()  # rounds leave no cycles, and looking for them takes a quarter of the time
    # A text seed shares no stream with the arena's whole-number seeds.
    chance, rng = Random(f"{stage.name} {seat_counts}"), np.random.default_rng(seat_counts)
    features = len(next(one_round(seat_counts[0], stage.rules_on, Random(1)))[0])
    policy, critic = Learner(features, rng), Learner(features, rng)
    path = folder / weights_file(seat_counts[0]).name
    if stage.critic_batches:
        policy.parameters = Network.load(path).parameters
    batches = max(round(stage.rounds * scale) // stage.rounds_a_batch, 1)
    for batch in range(1, batches + 1):
        games = [
            one_round(chance.choice(seat_counts), stage.rules_on, chance) for _ in range(stage.rounds_a_batch)
        ]
        decisions, left = play_out(games, policy, critic, chance), stage.boldness * (1 - batch / batches)
        learn(policy if batch > stage.critic_batches else None, critic, decisions, left, rng)
        if batch % 25 == 0 or batch == batches:
            policy.save(path)
            print(f"{path.name}: {stage.name}, batch {batch} of {batches}", flush=True)


def run_course(seat_counts: tuple[int, ...], folder: Path, scale: float) -> None:
    for stage in COURSES[seat_counts]:
        run(stage, seat_counts, folder, scale)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description="Retrain Hard, on two cores.")
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the usual number of rounds")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: replace the shipped weights")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with Pool(2) as pool:
        pool.starmap(run_course, [(seats, args.out, args.scale) for seats in COURSES])


if __name__ == "__main__":
    main()
