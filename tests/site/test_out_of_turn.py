"""Jumps, catches and late calls: who wins when they cross, and when the CPUs make theirs."""

import pytest

from games.play import timers, wakeups
from tests.world import ONE_ROUND, act, now_at, send, table_of

JUMP_IN, CATCH = ONE_ROUND | {"jump_in": True}, ONE_ROUND | {"catch": True}


@pytest.fixture
def tasks(monkeypatch):
    """The countdowns asked of Celery, each with its wait."""
    sent = []
    monkeypatch.setattr(wakeups, "_send", lambda task, table, at: sent.append((task, at - table.prompt_at)))
    return sent


def hand_sizes(match):
    return [len(hand) for hand in now_at(match).state.hands]


@pytest.mark.parametrize("third_hand", ["r5 b1 b2", "b3 b1 b2"])
def test_the_cpus_wait_alike_whoever_could_jump(ann, bob, clock, tasks, third_hand):
    match = table_of(ann, "easy", bob, hands=["r5 g1 g2", "r8 y1 y2", third_hand], options=JUMP_IN)
    act(ann, match, "play", cards=["r5"])
    assert tasks[-1] == ("games.wake", 1.5)
    clock.run(1.4)
    assert hand_sizes(match) == [2, 3, 3]
    clock.run(0.5)
    assert hand_sizes(match) == [2, 2, 3]


def test_a_cpus_catch_comes_before_its_turn_move(ann, clock):
    match = table_of(ann, "hard", hands=["r5 g1", "r8 y1 y2"], options=CATCH, mode="cpu")
    act(ann, match, "play", cards=["r5"])
    clock.run(2)
    assert hand_sizes(match) == [3, 3]
    clock.run(2)
    assert hand_sizes(match) == [3, 2]


def test_a_cpu_jumps_in_while_a_person_thinks(ann, bob, tasks):
    match = table_of(ann, bob, "hard", hands=["r5 g1 g2", "r8 y1 y2", "r5 b1 b2"], options=JUMP_IN)
    act(ann, match, "play", cards=["r5"])
    assert tasks[-1] == ("games.interject", 1.5)
    timers.interject(match.pk, now_at(match).prompt)
    assert (hand_sizes(match), now_at(match).waiting.seat) == ([2, 3, 2], 0)


def test_a_countdown_that_comes_too_late_does_nothing(ann, bob):
    match = table_of(ann, bob, "hard", hands=["r5 g1 g2", "r8 y1 y2", "r8 b1 b2"], options=JUMP_IN)
    act(ann, match, "play", cards=["r5"])
    prompt = now_at(match).prompt
    act(bob, match, "play", cards=["r8"])
    timers.interject(match.pk, prompt)
    assert hand_sizes(match) == [2, 2, 3]


def test_a_catch_leaves_the_next_players_move_and_clock_alone(ann, bob, cat, clock):
    match = table_of(ann, bob, cat, hands=["r5 g1", "r8 y1 y2", "b1 b2"], options=CATCH, clock=20)
    act(ann, match, "play", cards=["r5"])
    before = now_at(match)
    clock.run(5)
    act(cat, match, "catch")
    assert now_at(match).due_at == before.due_at
    assert send(bob, match, do="play", cards="r8", prompt=before.prompt).status_code == 200
    assert hand_sizes(match) == [3, 2, 2]


def test_the_clock_moves_for_someone_who_has_just_been_caught(ann, bob, clock):
    match = table_of(ann, bob, hands=["rS r1", "b1 b2"], options=CATCH, clock=20)
    act(ann, match, "play", cards=["rS"])
    act(bob, match, "catch")
    prompt = now_at(match).prompt
    clock.run(21)
    assert now_at(match).prompt == prompt + 1


@pytest.mark.parametrize(
    ("rule", "hands", "opening"),
    [
        ("challenge", ["W4 r1 g2", "b1 b2"], {"cards": ["W4"], "color": "g"}),
        ("seven_zero", ["r1 g2 g3", "r7 b1 b2"], {"cards": ["r1"]}),
        ("number_finish", ["r1 g2 g3", "rS"], {"cards": ["r1"]}),
        ("draw_to_match", ["r1 g2 g3", "b5 b6"], {"cards": ["r1"]}),
        ("free_draw", ["r1 g2 g3", "r5 b6"], {"cards": ["r1"]}),
    ],
)
def test_a_time_out_has_a_move_under_each_rule(ann, bob, cat, clock, rule, hands, opening):
    match = table_of(ann, bob, cat, hands=[*hands, "y1 y2"], options=ONE_ROUND | {rule: True}, clock=20)
    act(ann, match, "play", **opening)
    prompt = now_at(match).prompt
    clock.run(21)
    assert (now_at(match).prompt, now_at(match).failures) == (prompt + 1, 0)


def test_a_failed_interjection_logs_no_card_and_leaves_the_clock_alone(ann, bob, monkeypatch, caplog):
    def fail(game, state, *rest):
        raise ValueError(state.hands[2])

    match = table_of(ann, bob, "hard", hands=["r5 g1 g2", "r8 y1", "r5 yS"], options=JUMP_IN, clock=20)
    act(ann, match, "play", cards=["r5"])
    before = now_at(match)
    monkeypatch.setattr(timers, "interjection", fail)
    timers.interject(match.pk, before.prompt)
    assert ("ValueError" in caplog.text, "'yS'" in caplog.text) == (True, False)
    assert now_at(match).due_at == before.due_at


def test_a_jump_whose_task_was_lost_is_made_up_for(ann, bob, clock, tasks):
    match = table_of(ann, bob, "hard", hands=["r5 g1 g2", "r8 y1 y2", "r5 b1 b2"], options=JUMP_IN)
    act(ann, match, "play", cards=["r5"])
    clock.run(1)
    assert hand_sizes(match) == [2, 3, 3]
    clock.run(2)
    assert hand_sizes(match) == [2, 3, 2]


def test_a_chance_that_the_cpus_let_pass_is_not_offered_again(ann, bob, clock, tasks, monkeypatch):
    match, asked = table_of(ann, bob, "normal", hands=["r5 g1 g2", "r8 y1", "r5 b1"], options=JUMP_IN), []
    act(ann, match, "play", cards=["r5"])
    monkeypatch.setattr(timers, "interjection", lambda *given: asked.append(given))
    timers.interject(match.pk, now_at(match).prompt)
    for _ in range(3):
        clock.run(2)
    assert len(asked) == 1
