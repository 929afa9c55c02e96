"""Time that the site was away does not count, and a fault of the site's costs nobody anything."""

import sqlite3
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games import tasks
from games.bots.rainbow.entry import RAINBOW
from games.kinds.random import queue
from games.kinds.room import starting
from games.lobby import cleanup, invites
from games.models import Match, Outage, Pulse, Result, Room, StopReason, Upload
from games.play import creation, outages
from games.stats import audit
from tests.site.presses import REDS, events
from tests.world import befriend, client_of, leave, now_at, race_of, room_of, send, table_of, won_by

HOUR = 3600


def wake_up():
    outages.note_web("test")
    tasks.sweep()


@pytest.mark.parametrize("seconds", [11 * 60, 13 * HOUR, 40 * 24 * HOUR])
@pytest.mark.parametrize("noticed_first", [True, False])
def test_a_freeze_ends_nothing(ann, bob, cat, client, clock, seconds, noticed_first):
    clock.run(0)
    starting.start(room_of(ann, bob, seats=2, clock=0), ann)
    table_of(ann, bob, hands=REDS, mode="random", clock=30)
    leave(cat, table_of(cat, "easy", hands=REDS, mode="random", clock=30))
    client.post("/play/multi-match/")
    befriend(cat, ann)
    invites.send(room_of(cat), cat, ann)
    Upload.objects.create(text="{}")
    logs = list(map(events, Match.objects.all()))
    clock.skip(seconds)
    if noticed_first:
        wake_up()
    cleanup.clean_up()
    wake_up()
    clock.run(10)
    cleanup.clean_up()
    assert sorted(map(str, map(events, Match.objects.unfinished()))) == sorted(map(str, logs))
    assert (Room.objects.filter(closed=False).count(), Upload.objects.count()) == (2, 1)
    assert invites.open_to(ann)
    assert not Result.objects.exists()


def test_long_ages_add_up_across_outages(clock):
    Upload.objects.create(text="{}")
    for kept in (True, True, False):
        clock.run(9 * HOUR)
        clock.skip(15 * HOUR)
        wake_up()
        cleanup.clean_up()
        assert Upload.objects.exists() == kept


def test_outages_that_overlap_count_once(clock):
    now, minutes = timezone.now(), lambda count: timedelta(minutes=count)
    for start, end in ((50, 30), (40, 20), (35, 32), (90, 80)):
        Outage.objects.create(start=now - minutes(start), end=now - minutes(end))
    assert [now - outages.ago(minutes(age)) for age in (10, 25, 55)] == [
        minutes(10),
        minutes(55),
        minutes(95),
    ]


def test_a_freeze_costs_no_host_their_room_and_no_idle_player_their_seat(ann, bob, clock):
    clock.run(0)
    room, match = room_of(ann, bob), table_of(ann, bob, hands=REDS)
    clock.skip(300)
    client_of(bob).get(room.get_absolute_url())
    assert Room.objects.get().host == ann
    assert "two minutes" in send(bob, match, do="hand-over").text


def test_the_queue_waits_again_for_those_who_were_in_it(ann, bob, clock):
    clock.run(0)
    queue.join(ann)
    queue.join(bob)
    clock.skip(600)
    queue.stay(ann)
    wake_up()
    queue.stay(bob)
    assert (Match.objects.count(), [len(party) for party in queue.parties()]) == (0, [2])


def test_everything_goes_on_after_the_clock_steps_back(ann, bob, cat, clock):
    clock.run(0)
    won_by(ann, bob)
    against_cpu, timed = table_of("easy", ann, hands=REDS), table_of(ann, bob, hands=REDS, clock=15)
    queue.join(cat)
    queue.join(bob)  # who then closes the page
    clock.skip(-HOUR)
    wake_up()
    for _ in range(16):
        queue.stay(cat)
        clock.run(1)
    assert (events(against_cpu)[1]["seat"], events(timed)[1]["by"]) == (0, "clock")
    assert list(queue.match_in_play(cat).seats.filter(cpu="").values_list("user", flat=True)) == [cat.pk]
    won_by(bob, ann)
    assert audit.verify()[1] == []


def test_boxes_hold_while_no_page_can_be_served_and_for_a_moment_after(ann, clock):
    clock.run(0)
    match = race_of(ann, "normal")
    send(ann, match, do="start")
    for _ in range(20):
        clock.skip(1)
        tasks.sweep()
    wake_up()
    clock.run(4)
    assert len(now_at(match).state.boxes) == 1
    assert "multiplied by 5" in send(ann, match, do="multiply").text
    clock.run(1.3)
    assert len(now_at(match).state.boxes) == 2


def test_one_silent_web_process_holds_only_the_rounds_that_no_other_is_showing(ann, bob, clock):
    clock.run(0)
    Pulse.objects.create(name="web frozen", at=timezone.now())
    shown, unshown = race_of(ann, "normal"), race_of(bob, "normal")
    send(ann, shown, do="start")
    send(bob, unshown, do="start")
    clock.skip(1.3)
    outages.note_web("test", seats=[outages.seat_key(shown.pk, 0)])
    tasks.sweep()
    assert [len(now_at(match).state.boxes) for match in (shown, unshown)] == [2, 1]


@pytest.fixture
def broken_cpu(monkeypatch):
    def fail(view, chance):
        calls.append(view)
        raise KeyError(view.hand)

    calls = []
    monkeypatch.setitem(RAINBOW.bots, "easy", fail)
    return calls


def test_a_failing_cpu_is_retried_ever_more_slowly_and_then_plays(
    ann, clock, broken_cpu, monkeypatch, caplog
):
    match = table_of("easy", ann, hands=REDS, mode="cpu")
    clock.run(2)
    assert "holding up" not in client_of(ann).get(match.get_absolute_url()).text
    for _ in range(30):
        clock.run(1)
    assert 4 <= len(broken_cpu) <= 6
    assert "holding up" in client_of(ann).get(match.get_absolute_url()).text
    assert audit.verify()[1] == [
        f"game {match}: is stuck, because its timer keeps failing; see the site's log"
    ]
    assert "in _cpu_move" in caplog.text
    assert "r1" not in caplog.text.replace(match.pk, "")
    monkeypatch.undo()
    clock.run(61)
    assert (events(match)[-1]["type"], match.stuck, match.failures) == ("play", False, 0)


def test_leaving_a_stuck_game_is_no_loss(ann, clock, broken_cpu):
    match = table_of("easy", ann, hands=REDS, mode="cpu")
    for _ in range(10):
        clock.run(1)
    leave(ann, match)
    assert (now_at(match).stop_reason, Result.objects.count()) == (StopReason.FAULT, 0)


@pytest.mark.parametrize(("code", "words"), [(sqlite3.SQLITE_FULL, "disk is full"), (0, "cannot reach")])
def test_a_page_that_cannot_be_saved_says_why(client, monkeypatch, code, words):
    def refuse(*args, **kwargs):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorcode = code
        raise OperationalError from cause

    monkeypatch.setattr(creation, "create", refuse)
    response = client.post("/play/rainbow/")
    assert response.status_code == 503
    assert words in response.text
