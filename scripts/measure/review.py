"""Times the coach's review, with its pauses for the tables, and counts the moments that it finds.

Run it as `python -m scripts.measure.review`. It exits with 1 if the median review takes over a second.
"""

import os
import sys
import time
from random import Random
from statistics import fmean, median

import django

from games.bots.rainbow.entry import RAINBOW, RANKED
from games.bots.self_play import play_game

GAMES = 20
ALLOWED_SECONDS = 1.0


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings")
    django.setup()
    from games.replay.frames import replay_of
    from games.replay.reviews import review_of

    medians = []
    for level, seats in [("normal", 2), ("easy", 2), ("normal", 4), ("normal", 6)]:
        waits, work, slips, praise = [], [], [], []
        for number in range(GAMES):
            record, _ = play_game(RAINBOW, RANKED, [level, *["hard"] * (seats - 1)], Random(number))
            began, used = time.perf_counter(), time.process_time()
            review = review_of((level, seats, number), replay_of(record), 0)
            waits.append(time.perf_counter() - began)
            work.append(time.process_time() - used)
            slips.append(sum(bool(moment.detail.remarks) for moment in review.moments))
            praise.append(len(review.moments) - slips[-1])
        medians.append(median(waits))
        print(
            f"{level} at {seats} seats: median {median(waits):.2f} s, worst {max(waits):.2f} s, "
            f"CPU {median(work):.2f} s; {fmean(slips):.1f} slips and {fmean(praise):.1f} good moves shown"
        )
    if max(medians) > ALLOWED_SECONDS:
        sys.exit("A review takes too long.")


if __name__ == "__main__":
    main()
