import numpy as np
import pytest

from games.bots.rainbow.network import Network
from scripts.training import course
from scripts.training.learning import Learner


def test_a_resumed_course_makes_the_same_weights_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "TABLES", 16)
    plan, unbroken, broken = course.Plan(2, moves=4, chances=2, cooling=2), tmp_path / "a", tmp_path / "b"
    for folder in (unbroken, broken):
        folder.mkdir()
    course.Course("two", plan, unbroken, unbroken).run()
    stopped = course.Course("two", plan, broken, broken)
    for _ in range(3):
        stopped.step()
    stopped.save()
    resumed = course.Course("two", plan, broken, broken)
    assert resumed.done == 3
    resumed.run()
    for job in ("moves", "chances", "standings"):
        first, second = (Network.load(folder / f"two-{job}.npz").parameters for folder in (unbroken, broken))
        assert all(map(np.array_equal, first, second))


def test_a_grown_network_scores_as_the_smaller_one_did():
    rng = np.random.default_rng(1)
    small, large, rows = Learner((3, 4, 4), rng), Learner((5, 8, 6), rng), rng.random((9, 5), dtype="f")
    large.grow_from(small, loudness=0.5)
    assert large.scores(rows) == pytest.approx(small.scores(rows[:, :3]) / 2, abs=1e-6)


def test_a_policy_learns_from_results_even_when_its_critic_is_wrong():
    rng = np.random.default_rng(1)
    policy, rows, sizes = Learner((2, 8), rng), np.tile(np.eye(2, dtype="f"), (64, 1)), np.full(64, 2)
    for _ in range(100):
        chosen = (rng.random(64) < 1 / (1 + np.exp(-np.diff(policy.scores(rows[:2]))))).astype(int)
        policy.learn_moves(rows, rows[:, 0] / 2, sizes, chosen, chosen.astype("f"), rate=0.01, curiosity=0)
    assert np.diff(policy.scores(rows[:2])) > 2
