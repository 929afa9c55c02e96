"""Shows that grades tell players apart, and rank them as their win rates do.

Run it as `python -m scripts.measure.grades`. Each style plays three-round games against Normal.
"""

import argparse
import time
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

import numpy as np

from games.bots.rainbow.entry import RAINBOW, RANKED
from games.bots.self_play import play_game
from rainbow_site.cli.arguments import between
from scripts.measure.styles import STYLES, WITH_STYLES

PAIRS = [("normal", "easy"), ("careful", "random"), ("practised-5", "practised-60")]


class Sample(NamedTuple):
    win_rate: float
    margins: list[int]
    grades: list[float]


def sample(style: str, seats: int, games: int, graded: int, seed: int) -> Sample:
    dice, wins, margins, grades = Random(f"{style} {seed}"), 0.0, [], []
    for number in range(games):
        seat = number % seats
        levels = [style if other == seat else "normal" for other in range(seats)]
        record, end = play_game(WITH_STYLES, RANKED, levels, dice)
        wins += (seat in end.winners) / len(end.winners)
        margins.append(end.scores[seat] - max(end.scores[:seat] + end.scores[seat + 1 :]))
        if number < graded and (grade := RAINBOW.assess(record, seat).figure) is not None:
            grades.append(grade)
    return Sample(wins / games, margins, grades)


def share_ahead(better: list[float] | list[int], worse: list[float] | list[int]) -> float:
    """Over every pair of one game each. A tie is not ahead."""
    return float((np.array(better)[:, None] > np.array(worse)).mean())


def rank_correlation(one: list[float], other: list[float]) -> float:
    return correlation(*np.argsort(np.argsort([one, other])).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=between(2, 6), default=2)
    parser.add_argument("--games", type=between(10, 10**6), default=1500, help="for each win rate")
    parser.add_argument("--graded", type=between(10, 10**6), default=400, help="of those games")
    parser.add_argument("--seed", type=int, default=25)
    args, began = parser.parse_args(), time.process_time()
    samples = {style: sample(style, args.seats, args.games, args.graded, args.seed) for style in STYLES}
    for style, each in sorted(samples.items(), key=lambda item: -item[1].win_rate):
        print(f"{style:<13} wins {each.win_rate:.1%}, grade {fmean(each.grades):.1f} in {len(each.grades)}")
    for better, worse in PAIRS:
        one, other = samples[better], samples[worse]
        by_score, by_grade = share_ahead(one.margins, other.margins), share_ahead(one.grades, other.grades)
        print(f"{better} over {worse}: {by_score:.1%} by the score, {by_grade:.1%} by the grade")
    rates, means = [s.win_rate for s in samples.values()], [fmean(s.grades) for s in samples.values()]
    print(f"Rank correlation {rank_correlation(rates, means):.3f}, in {time.process_time() - began:.0f} s.")


if __name__ == "__main__":
    main()
