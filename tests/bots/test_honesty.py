from random import Random

import pytest

from games.bots.rainbow.entry import RAINBOW
from tests.random_play import RULE_SETS, random_steps, swap_unseen_cards


@pytest.mark.parametrize("seats", RAINBOW.seat_counts)
@pytest.mark.parametrize("level", RAINBOW.bots)
def test_a_seeded_move_is_unchanged_when_unseen_cards_are_swapped(level, seats):
    chance, changed = Random(seats), 0
    for rules in RULE_SETS:
        steps = random_steps(RAINBOW, rules | {"rounds": 1}, seats, chance, RAINBOW.bots[level])
        decisions = [state for _, state in steps if state.turn is not None and not state.debts]
        for seed, state in enumerate(chance.sample(decisions, min(8, len(decisions)))):
            swapped = swap_unseen_cards(state, state.turn, chance)
            changed += swapped != state
            assert RAINBOW.commentary.advise(swapped, level, Random(seed)) == RAINBOW.commentary.advise(
                state, level, Random(seed)
            )
    assert changed > 30
