from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from games.bots.rainbow import coach, grading
from games.bots.rainbow.choices import as_move
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.bots.rainbow.review import position_to_practise
from games.bots.self_play import play_game
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.record import states
from scripts.measure.styles import WITH_STYLES


def game_of(style, seed, options=RANKED, seats=2):
    return play_game(WITH_STYLES, options, [style, *["normal"] * (seats - 1)], Random(seed))[0]


def test_each_level_averages_near_its_mark():
    for level, mark in grading.MARKS.items():
        assert fmean(RAINBOW.assess(game_of(level, seed), 0).figure for seed in range(30)) == pytest.approx(
            mark, abs=7
        )


def test_only_what_the_seat_saw_counts():
    record = game_of("careful", 1)
    steps = list(zip(states(RAINBOW.rules, record), record.events, strict=False))
    masked = [
        (replace(state, hands=(state.hands[0], ("W4",) * len(state.hands[1])), pile=state.pile[::-1]), event)
        for state, event in steps
    ]
    assert grading.assess(masked, 0) == grading.assess(steps, 0) == RAINBOW.assess(record, 0)


@pytest.mark.parametrize("by", ["clock", "cpu"])
def test_moves_made_for_a_player_do_not_count(by):
    record = game_of("easy", 2)
    events = [each | {"by": by} if each["type"] in coach.TURN_MOVES else each for each in record.events]
    assert RAINBOW.assess(replace(record, events=events), 0).why_not == "few"


@pytest.mark.parametrize(
    ("options", "seats"), [({"number_finish": True}, 2), ({"draw_to_match": True}, 2), ({}, 7)]
)
def test_a_game_that_the_coach_cannot_judge_has_no_grade(options, seats):
    found = RAINBOW.assess(game_of("normal", 3, options | {"rounds": 1}, seats), 0)
    assert (found.figure, found.why_not, found.puzzles) == (None, "unjudged", ())


def test_easy_is_told_that_it_forgets_last_and_wastes_sets():
    costs = [RAINBOW.assess(game_of("easy", seed), 0).costs for seed in range(5)]
    assert {"last", "sets"} <= {slip for each in costs for slip in each} <= set(grading.SLIPS)


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_give_a_grade_in_range_and_puzzles_whose_slip_is_refused(seed):
    dice = Random(seed)
    options = {
        key: dice.random() < 0.5 for key in OPTIONAL_RULES if key not in ("number_finish", "draw_to_match")
    }
    record = game_of("random", seed, options | {"rounds": 3}, seats=4)
    found, before = RAINBOW.assess(record, 0), list(states(RAINBOW.rules, record))
    assert 0 <= found.figure <= 100
    for frame, _cost in found.puzzles:
        position = position_to_practise(before[frame], record.events[frame])
        view = position.view
        accepted = [coach.choice_in(view, as_move(view, position.choices[n])) for n in position.accepted]
        assert any(coach.is_same(each, coach.choice_in(view, position.answer)) for each in accepted)
        assert not any(coach.is_same(each, coach.choice_in(view, position.made)) for each in accepted)
