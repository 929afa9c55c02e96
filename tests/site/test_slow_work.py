from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Event, Semaphore
from types import SimpleNamespace

import pytest

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import play_game
from games.replay.frames import replay_of
from games.rules.record import states
from games.store import slow


def test_six_who_ask_together_share_one_making(monkeypatch):
    shared, waiting, made = slow.Shared(10, len), Semaphore(0), []
    monkeypatch.setattr(slow, "release_connection", waiting.release)

    def make():
        assert all(waiting.acquire(timeout=30) for _ in range(5))
        made.append("film")
        return "film"

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda _: shared.get("key", make), range(6))) == ["film"] * 6
    assert made == ["film"]


def test_the_least_recently_used_go_when_the_weight_is_too_much():
    shared = slow.Shared(10, len)
    for key in ("aaaa", "bbbb", "aaaa", "cccc"):
        shared.get(key, key.upper)
    assert [shared.get(key, str) for key in ("aaaa", "bbbb", "cccc")] == ["AAAA", "", "CCCC"]


def test_a_failure_is_not_kept():
    shared = slow.Shared(10, len)
    with pytest.raises(ZeroDivisionError):
        shared.get("key", lambda: 1 / 0)
    assert shared.get("key", lambda: "film") == "film"


def test_a_long_loop_rests_and_loses_no_item(monkeypatch):
    ticks, rests = count(step=slow.SLICE_SECONDS / 4), []
    monkeypatch.setattr(slow, "time", SimpleNamespace(perf_counter=lambda: next(ticks), sleep=rests.append))
    monkeypatch.setattr(slow, "_TURNS", slow._Turns())
    assert list(slow.giving_way(range(100))) == list(range(100))
    assert len(rests) >= 20
    assert min(rests) > slow.SLICE_SECONDS / 2


def test_every_frame_of_a_film_is_the_folded_state():
    record, _ = play_game(RAINBOW, {"rounds": 4}, ["easy"] * 3, Random(1))
    replay = replay_of(record)
    assert [replay.state_at(n) for n in range(len(record.events) + 1)] == list(states(RAINBOW.rules, record))


def test_work_stops_when_its_visitor_goes_and_another_who_waits_takes_it_over():
    shared, gone, begun = slow.Shared(10, len), Event(), Event()

    def endless():
        for _ in slow.giving_way(count()):
            begun.set()

    def first_visitor():
        slow.visitor_has_gone.set(gone)
        return shared.get("key", endless)

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(first_visitor)
        assert begun.wait(10)
        second = threads.submit(shared.get, "key", lambda: "made")
        gone.set()
        assert isinstance(first.exception(10), slow.Unwanted)
        assert second.result(10) == "made"
