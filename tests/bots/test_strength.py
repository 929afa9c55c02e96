from itertools import islice
from random import Random

import pytest

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import bouts, interval
from tests.records import ALL_ON

ONE_ROUND = ALL_ON | {"rounds": 1}


@pytest.mark.parametrize(("better", "worse", "games"), [("normal", "easy", 200), ("hard", "normal", 600)])
def test_each_level_beats_the_one_below(better, worse, games):
    played = islice(bouts(RAINBOW, ONE_ROUND, [better, worse], Random(1)), games)
    low, _ = interval(sum(bout.shares[0] for bout in played), games)
    assert low > 0.5


def test_a_win_goes_to_the_entrant_wherever_it_sat():
    levels = ["easy", "normal", "careful"]
    for bout in islice(bouts(RAINBOW, ONE_ROUND, levels, Random(1)), 6):
        winner = next(event["seat"] for event in reversed(bout.record.events) if event["type"] == "play")
        assert bout.shares == [level == bout.record.players[winner].cpu for level in levels]


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)
