import argparse
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

from games.bots.rainbow.network import WEIGHTS, weights_file
from scripts.training.learning import Learner, learn
from scripts.training.rounds import one_round, play_out

ROUNDS_A_BATCH = 600


def train(seat_counts: tuple[int, ...], rounds: int, folder: Path) -> None:
    # A text seed shares no stream with the arena's whole-number seeds.
    chance, rng = Random(f"training {seat_counts}"), np.random.default_rng(seat_counts)
    features = len(next(one_round(seat_counts[0], Random(1)))[0])
    policy, critic = Learner(features, rng), Learner(features, rng)
    path = folder / weights_file(seat_counts[0]).name
    batches = max(rounds // ROUNDS_A_BATCH, 1)
    for batch in range(1, batches + 1):
        games = [one_round(chance.choice(seat_counts), chance) for _ in range(ROUNDS_A_BATCH)]
        learn(policy, critic, play_out(games, policy, critic, chance), 1 - batch / batches, rng)
        if batch % 25 == 0 or batch == batches:
            policy.save(path)
            print(f"{path.name}: {batch * ROUNDS_A_BATCH:,} of {rounds:,} rounds", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description="Retrain Hard, on two cores.")
    parser.add_argument("--rounds", type=int, default=750_000, help="for each of the two networks")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: replace the shipped weights")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with Pool(2) as pool:
        pool.starmap(train, [((2,), args.rounds, args.out), ((3, 4, 4, 4), args.rounds, args.out)])


if __name__ == "__main__":
    main()
