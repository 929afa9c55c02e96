from random import Random

import pytest
from msgspec.structs import replace

from games.bots.rainbow.chances import can_judge, chance, chance_after, chances_of_choices
from games.bots.rainbow.choices import as_move
from games.bots.rainbow.entry import RAINBOW
from games.rules.rainbow.options import read_options
from games.rules.rainbow.turns import MOVES
from tests.bots.asking import table
from tests.random_play import random_steps, rule_mixes
from tests.records import ALL_ON

view_of = RAINBOW.rules.view
ONE_ROUND = ALL_ON | {"rounds": 1}


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_every_position_and_legal_move_has_a_chance_and_the_end_is_certain(seats):
    for rules, length in zip(
        rule_mixes(seats, 3), [{"rounds": 1}, {"rounds": 2}, {"target": 60}], strict=True
    ):
        before = RAINBOW.rules.initial(rules | length, seats)
        for event, state in random_steps(RAINBOW, rules | length, seats, Random(seats)):
            assert 0 <= chance(view_of(before, 0)) <= 1
            if event["type"] in MOVES:
                assert 0 <= chance_after(view_of(before, event["seat"]), event) <= 1
            before = state
        assert [seat for seat in range(seats) if chance(view_of(state, seat))] == list(state.winners)


@pytest.mark.parametrize(("seats", "teams", "even"), [(2, False, 1 / 2), (4, False, 1 / 4), (6, True, 1 / 3)])
def test_a_game_begins_about_even_and_a_lead_counts_for_more_later(seats, teams, even):
    state = RAINBOW.rules.initial(ALL_ON | {"teams": teams, "rounds": 5}, seats)
    assert chance(view_of(state, 1)) == pytest.approx(even, abs=0.03)
    scores = tuple(50 * seats * (seat == 0 or (teams and seat == 3)) for seat in range(seats))
    early, late = (
        chance(view_of(replace(state, scores=scores, round=played, round_winner=0), 0)) for played in (1, 4)
    )
    assert even < early < late


def test_a_better_hand_has_a_better_chance():
    state = table("r1 W", "y1 y2 y3 g4 g5 b6 b8 b9", rules=ONE_ROUND)
    assert chance(view_of(state, 0)) > 0.75
    assert chance(view_of(state, 1)) < 0.3


def test_going_out_of_the_only_round_wins():
    assert (
        chance_after(view_of(table("r1", "y1 y2", rules=ONE_ROUND), 0), {"type": "play", "cards": ["r1"]})
        == 1
    )


def test_forgetting_last_costs_more_when_it_is_sure_to_be_punished():
    def cost(rules):
        view, move = view_of(table("r1 r2", "y1 y2 g3", rules=rules), 0), {"type": "play", "cards": ["r1"]}
        return chance_after(view, move | {"last": True}) - chance_after(view, move)

    assert cost(ONE_ROUND) > cost(ONE_ROUND | {"catch": True}) > 0.05
    assert cost(ONE_ROUND | {"last_call": False}) == 0


def test_a_choice_has_the_chance_of_its_move():
    view = view_of(table("r1 g1 rD W b4", "y1 y2 g3"), 0)
    chances = chances_of_choices(view)
    assert len(set(chances.values())) > 4
    assert chances == pytest.approx(
        {choice: chance_after(view, as_move(view, choice)) for choice in chances}, abs=1e-5
    )


def test_the_coach_knows_where_it_was_not_measured():
    assert can_judge(read_options(ALL_ON | {"teams": True}), 6)
    assert not can_judge(read_options(ALL_ON), 7)
    assert not can_judge(read_options({"draw_to_match": True}), 2)
