"""Shows that the coach's chances come true: in each tenth, the share of wins is within 3 points of them.

Run it as `python -m scripts.measure.calibration`. It exits with 1 if a tenth is further out than that by
more than luck explains.
"""

import argparse
import sys
import time
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.chances import chance, chance_after
from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import Z_95, play_game
from games.present.rainbow.presets import PRESETS, USUAL
from games.rules.rainbow.turns import MOVES
from games.rules.record import states
from rainbow_site.cli.arguments import between

ALLOWED = 0.03
SAMPLED = 16  # events a game. More of them would say little, as they share one result.
PLAYERS = {"Hard": ["hard"], "Normal": ["normal"], "mixed": ["hard", "normal"]}
JUDGED = (
    "stacking",
    "multi_play",
    "last_call",
    "jump_in",
    "seven_zero",
    "free_draw",
    "challenge",
    "catch",
    "teams",
)
# Players, rules (None: any that the coach judges, and any length), and the table sizes to draw from.
SETTINGS = {
    **{f"{who}-{seats}": (who, USUAL, [seats]) for seats in (2, 4) for who in PLAYERS},
    "Classic": ("mixed", PRESETS["classic"].rules, [2, 3, 4]),
    "Party": ("mixed", PRESETS["party"].rules, [2, 3, 4]),
    **{f"{who}-any": (who, None, [2, 3, 4, 5, 6]) for who in ("Hard", "Normal")},
    "any": ("mixed", None, [2, 3, 4, 5, 6]),
}


def tenths_of_a_game(setting: str, dice: Random) -> NDArray[np.float64]:
    """For each tenth: how many chances fell in it, and the sum of the results less those chances."""
    who, keys, sizes = SETTINGS[setting]
    seats, rules = dice.choice(sizes), RAINBOW.rules
    options: dict[str, int] = dict.fromkeys(keys or (), True) | {"rounds": 3}
    if keys is None:
        options = {key: dice.random() < 0.5 for key in JUDGED if key != "teams" or seats in (4, 6)}
        options |= dice.choice([{"rounds": dice.randint(1, 5)}, {"target": dice.randint(50, 300)}])
    levels = dice.sample((PLAYERS[who] * seats)[:seats], seats)
    record, end = play_game(RAINBOW, options, levels, dice)
    tenths = np.zeros((2, 10))
    for state, event in dice.choices(
        list(zip(states(rules, record), record.events, strict=False)), k=SAMPLED
    ):
        if event["type"] in MOVES and dice.random() < 0.5:
            seat = event["seat"]
            said = chance_after(rules.view(state, seat), event)
        else:
            seat = dice.randrange(seats)
            said = chance(rules.view(state, seat))
        result = (seat in end.winners) * (1 + end.options.teams) / len(end.winners)
        tenths[:, min(int(said * 10), 9)] += 1, result - said
    return tenths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=between(100, 10**6), default=4000, help="for each row")
    parser.add_argument("--only", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--seed", type=int, default=16)
    args = parser.parse_args()
    print("Wins less the chance given, in points, with a 95% margin, for each tenth from the lowest:")
    out = []
    for setting in args.only:
        dice, began = Random(f"{setting} {args.seed}"), time.process_time()
        counts, errors = np.stack([tenths_of_a_game(setting, dice) for _ in range(args.games)], axis=1)
        total = np.maximum(counts.sum(axis=0), 1)
        gaps = errors.sum(axis=0) / total
        # Games are independent, and positions within one are not.
        margins = Z_95 * np.sqrt(((errors - gaps * counts) ** 2).sum(axis=0)) / total
        cells = " ".join(
            f"{100 * gap:+.1f}±{100 * margin:.1f}" for gap, margin in zip(gaps, margins, strict=True)
        )
        print(f"{setting:<10} {cells}  ({time.process_time() - began:.0f} s)", flush=True)
        if (abs(gaps) - margins > ALLOWED).any():
            out.append(setting)
    if out:
        sys.exit(f"More than 3 points out for: {', '.join(out)}.")


if __name__ == "__main__":
    main()
