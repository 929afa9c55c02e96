from random import Random

import pytest

from games.bots.rainbow.entry import RAINBOW
from tests.random_play import random_steps, rule_mixes, swap_unseen_cards
from tests.records import ALL_ON


@pytest.mark.parametrize("seats", [2, 3, 4, 10])
@pytest.mark.parametrize("level", RAINBOW.bots)
def test_a_seeded_move_is_unchanged_when_unseen_cards_are_swapped(level, seats):
    chance, changed, advise = Random(seats), 0, RAINBOW.commentary.advise
    for rules in (ALL_ON, *rule_mixes(seats, 3)):
        steps = random_steps(RAINBOW, rules | {"rounds": 1}, seats, chance)
        decisions = [state for _, state in steps if state.accepts_moves]
        disputes = [state for state in decisions if state.dispute]
        for seed, state in enumerate(chance.choices(decisions, k=12) + disputes):
            swapped = swap_unseen_cards(state, state.turn, chance)
            changed += swapped != state
            assert advise(swapped, level, Random(seed)) == advise(state, level, Random(seed))
    assert changed > 30
