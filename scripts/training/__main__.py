"""Trains the networks of Hard and of the coach. Run it as `scripts/train`."""

import argparse
from math import ceil
from pathlib import Path

from games.bots.rainbow.network import WEIGHTS
from scripts.training.course import PLANS, Course, Plan


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/train", description="Retrain Hard and the coach, on one core."
    )
    parser.add_argument(
        "checkpoints", type=Path, help="a folder for them. A run goes on from those it finds."
    )
    parser.add_argument("--only", choices=PLANS, help="the networks for two players, or those for more")
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the usual number of rounds")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: replace the shipped weights")
    args = parser.parse_args()
    if not 0 < args.scale < 1000:
        parser.error("--scale must be above 0 and below 1000")
    for folder in (args.checkpoints, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    for name in [args.only] if args.only else PLANS:
        seats, *batches = PLANS[name]
        plan = Plan(seats, *(ceil(count * args.scale) for count in batches))
        Course(name, plan, args.checkpoints, args.out).run()


if __name__ == "__main__":
    main()
