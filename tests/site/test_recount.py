from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.lobby.moderation import Ruling
from games.models import Board, Match, Result, Seat, Standing
from games.stats import audit, ratings, recount, repair, results, standings
from tests.world import player, won_by


@pytest.fixture
def games(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(recount, "RESULTS_A_STEP", 3)
    monkeypatch.setattr(recount, "PLAYERS_A_STEP", 2)
    return [won_by(*seats) for seats in [(ann, bob), (bob, cat, "normal"), (cat, ann)] * 3]


def void(match):
    """As far as the moderator's own transaction goes."""
    Match.objects.filter(pk=match.pk).update(voided=True)
    results.discard(Result.objects.filter(match=match))


def assert_right():
    found = audit.inspect()
    assert (found.recounting, found.results, found.standings, found.stale_snapshots) == (False, [], [], [])


def once_after(monkeypatch, module, name, interruption):
    real = getattr(module, name)

    def interrupted(*args):
        monkeypatch.setattr(module, name, real)
        answer = real(*args)
        interruption()
        return answer

    monkeypatch.setattr(module, name, interrupted)


def test_the_worker_finishes_what_a_void_leaves(games):
    Ruling(player(), "Cheating").void_game(games[0])
    assert recount.is_owed()
    while recount.is_owed():
        recount.carry_on()
    assert_right()


def test_games_that_end_between_steps_come_out_right(games, ann, bob):
    void(games[0])
    while recount.step():
        won_by(bob, ann) if Result.objects.count() < 40 else None
    assert_right()


@pytest.mark.parametrize("reading", [(ratings, "rated_again"), (standings, "of_player")])
@pytest.mark.parametrize("meanwhile", ["an ending", "a void", "another process"])
def test_a_step_writes_nothing_that_went_stale_while_it_worked(
    games, ann, bob, monkeypatch, reading, meanwhile
):
    interruptions = {
        "an ending": lambda: won_by(bob, ann),
        "a void": lambda: void(games[0]),
        "another process": lambda: (void(games[0]), recount.finish()),
    }
    void(games[1])
    once_after(monkeypatch, *reading, interruptions[meanwhile])
    recount.finish()
    assert_right()


def test_a_crash_in_a_step_loses_nothing_and_verify_finishes_it(games, monkeypatch):
    void(games[0])
    recount.step()
    once_after(monkeypatch, recount, "owe_standings", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        recount.finish()
    assert audit.verify() == (len(games), [])


def test_a_rebuild_keeps_what_happened_after_its_audit(games, ann, bob, monkeypatch):
    Result.objects.update(points=1, mu=3)
    Standing.objects.update(score=9)
    Match.objects.update(snapshot=b"")
    once_after(monkeypatch, audit, "inspect", lambda: (won_by(ann, bob), void(games[2])))
    repair.rebuild()
    assert_right()


def test_a_game_that_ends_after_the_clock_stepped_back_still_follows_the_last(ann, bob, clock):
    first = won_by(ann, bob)
    clock.skip(-3600)
    assert won_by(bob, ann).finished_at > first.finished_at
    assert_right()


@pytest.mark.parametrize("board", [Board.STREAK, Board.PACE])
def test_standings_kept_game_by_game_equal_those_from_all_games(ann, board):
    chance, start = Random(1), timezone.now()
    for number in range(40):
        match = Match.objects.create(game="rainbow", mode="cpu", options={})
        facts = {"place": 1, "points": 0, "best_round": 0, "rounds": chance.randrange(10, 30)}
        facts |= {"won": chance.random() < 0.6, "finished_at": start + timedelta(hours=13 * number)}
        seat = Seat.objects.create(match=match, number=0, user=ann)
        standings.add(Result.objects.create(seat=seat, match=match, user=ann, board=board, **facts))
        right = {(row.period, row.score, row.games) for row in standings.of_player(ann.pk)}
        assert set(Standing.objects.values_list("period", "score", "games")) == right
