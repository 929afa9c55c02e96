from random import Random
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots.rainbow.choices import DRAW
from games.bots.rainbow.entry import RAINBOW
from games.bots.rainbow.hard import shortlist
from games.bots.rainbow.network import Job, Network, weights_file
from tests.bots.asking import move_of, table
from tests.random_play import RULE_SETS, random_steps

MANY = "y1 y2 y3 y4 y5"


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_never_forgets_last(seats):
    calls = 0
    for rules in (rules for rules in RULE_SETS if rules["last_call"]):
        for event, state in random_steps(RAINBOW, rules, seats, Random(seats), RAINBOW.bots["hard"]):
            if event["type"] == "play" and len(state.hands[event["seat"]]) == 1:
                assert event["last"]
                calls += 1
    assert calls >= 5


@pytest.mark.parametrize("attack", ["rS", "rR", "rD", "W4"])
@pytest.mark.parametrize(
    ("others", "direction"),
    [(["b9"], 1), (["b9", MANY], 1), ([MANY, "g8 g9", "b9"], -1)],
    ids=["2", "3", "4"],
)
def test_attacks_an_opponent_about_to_go_out(attack, others, direction):
    state = table(f"r1 g1 b1 r2 W {attack}", *others, direction=direction)
    assert move_of("hard", state)["cards"] == [attack]


def test_need_not_attack_a_straggler_whose_last_card_would_end_the_game():
    state = replace(table("r1 g2 rD", "b9", MANY), round=3)

    def choices(scores):
        return {choice.cards for choice in shortlist(RAINBOW.rules.view(replace(state, scores=scores), 0))}

    assert choices((200, 0, 150)) == {("r1",), ("rD",)}
    assert choices((200, 210, 150)) == {("rD",)}


def test_answers_a_stack_when_the_next_player_has_one_card():
    played = {"type": "play", "seat": 0, "cards": ["rD"], "last": True}
    assert move_of("hard", table("rD b9", "gD r1 r2", after=[played]))["cards"] == ["gD"]


@pytest.mark.parametrize("hand", ["r5 g5 b5 b5", "W W", "rS gS"])
def test_goes_out_when_it_can(hand):
    assert sorted(move_of("hard", table(hand, "b9"))["cards"]) == sorted(hand.split())


def test_copes_with_a_huge_hand():
    hand = " ".join(color + rank for color in "rygb" for rank in "123456SRD")
    assert move_of("hard", table(f"{hand} W W W4", "b9 g9"))["type"] == "play"


def test_sheds_points_when_they_would_cost_it_the_game():
    state = replace(table("W W r1 g2 b4", "b9 g9"), round=3)
    assert move_of("hard", replace(state, scores=(60, 0)))["cards"] == ["W", "W"]
    assert move_of("hard", replace(state, scores=(0, 10)))["cards"] == ["r1"]


def test_draws_by_choice_only_to_save_a_wild():
    def may_draw(hand):
        return DRAW in shortlist(RAINBOW.rules.view(table(hand, MANY, rules={"free_draw": True}), 0))

    assert may_draw("W g1 g2")
    assert not may_draw("W r1 g2")


@pytest.mark.parametrize("job", get_args(Job))
@pytest.mark.parametrize("seats", [2, 4])
def test_weights_are_small_plain_numbers(seats, job):
    assert weights_file(seats, job).stat().st_size < 200_000
    with np.load(weights_file(seats, job), allow_pickle=False) as stored:
        assert all(np.isfinite(stored[name]).all() for name in stored.files)


def test_pickled_weights_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        Network.load(tmp_path / "weights.npz")
