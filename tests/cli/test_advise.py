import pytest

from games.bots.game import LEVELS
from tests.cli.record_commands import ILLEGAL, OPENING, run, run_json, saved
from tests.records import cases, position, rainbow_record, state_of


@pytest.mark.parametrize("level", LEVELS)
def test_the_advice_is_an_event_that_can_be_appended(capsys, tmp_path, level):
    status, (move,) = run_json(capsys, "advise", saved(tmp_path, OPENING), "--level", level)
    assert status == 0
    assert state_of(OPENING | {"events": [*OPENING["events"], move]}).turn == 1


def test_a_seeded_move_depends_only_on_the_seed_and_what_the_seat_saw(capsys, tmp_path):
    path = saved(tmp_path, *(rainbow_record(position("r1 r2 g7 W", other)) for other in ("b1 b2", "W4 rD")))
    answers = [run(capsys, "advise", path, "--level", "easy", "--seed", seed)[1] for seed in range(8)]
    assert all(first == second for first, second in answers)
    assert len({first for first, _ in answers}) > 1


def test_a_move_in_words(capsys, tmp_path):
    path = saved(tmp_path, rainbow_record(position("W b9", "b1 b2")))
    expected = ["P0: play W, name blue, call Last"]
    assert run(capsys, "advise", path, "--level", "Normal", "--seed", 1) == (0, expected)


def test_multi_match_gets_exact_odds(capsys, tmp_path):
    record, expected, *_ = cases("multi-match-odds")[0].values
    path = saved(tmp_path, record)
    assert run_json(capsys, "advise", path) == (0, [pytest.approx(expected, abs=1e-9)])
    assert run(capsys, "advise", path)[1] == ["win 44.98%, lose 55.02%, tie 0.00%, swing -0.16 points"]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (ILLEGAL, "not your turn"),
        (OPENING | {"events": []}, "Nobody has a move"),
        (rainbow_record(position("b1", "b2"), {"type": "draw", "seat": 0}), "Nobody has a move"),
        (rainbow_record(position("r1", "b2"), {"type": "stop", "reason": "abandoned"}), "has ended"),
        (OPENING | {"game": "multi-match", "events": []}, "only inside a round"),
    ],
)
def test_a_position_with_nothing_to_advise_says_why(capsys, tmp_path, record, cause):
    status, (refusal, move) = run_json(capsys, "advise", saved(tmp_path, record, OPENING))
    assert (status, move["type"]) == (1, "play")
    assert cause in refusal["error"]
