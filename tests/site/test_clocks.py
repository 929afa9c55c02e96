"""Time-outs, absent players, pauses and outages."""

import pytest
from django.utils import timezone

from games import tasks
from games.models import LogEntry, Match, Mode, Pulse, Result, Status
from games.play import outages, timers
from games.store import log
from tests.records import ALL_ON
from tests.world import client_of, leave, now_at, race_of, send, table_of

REDS = ["r1 r2 r3 r4 r5 r6", "r1 r2 r3 r4 r5 r6"]


def events(match):
    match.refresh_from_db()
    return log.events_of(match)


def test_a_time_out_makes_one_complete_move(ann, bob, clock):
    match = table_of(ann, bob, hands=["W b1", "g1 g2"], clock=15)
    clock.run(14)
    assert len(events(match)) == 1
    clock.run(2)
    assert events(match)[1:] == [
        {"type": "play", "seat": 0, "cards": ["W"], "color": "b", "last": True, "by": "clock"}
    ]


def test_after_two_time_outs_a_cpu_plays_until_the_player_is_back(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS, clock=15)
    for card in ("r1", "r2"):
        clock.run(16)
        send(bob, match, do="play", cards=card)
    assert now_at(match).seats[0].away
    clock.run(2)
    assert events(match)[-1]["by"] == "cpu"
    send(bob, match, do="play", cards="r3")
    assert "Take your seat back" in send(ann, match, do="play", cards="r1").text
    send(ann, match, do="back")
    clock.run(2)
    assert send(ann, match, do="play", cards="r1").status_code == 200


def test_a_move_of_ones_own_clears_a_time_out(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS, clock=15)
    clock.run(16)
    for user, card in ((bob, "r1"), (ann, "r1"), (bob, "r2")):
        send(user, match, do="play", cards=card)
    clock.run(16)
    assert not now_at(match).seats[0].away


def test_there_is_no_clock_against_cpus(ann, clock):
    match = table_of(ann, "easy", hands=REDS, mode=Mode.CPU)
    clock.run(86400)
    assert len(events(match)) == 1


def test_a_task_for_an_old_prompt_or_an_early_one_does_nothing(ann, clock):
    match = table_of("easy", ann, hands=REDS, mode=Mode.CPU)
    timers.wake(match.pk, 1)
    clock.skip(5)
    timers.wake(match.pk, 0)
    assert len(events(match)) == 1
    timers.wake(match.pk, 1)
    assert len(events(match)) == 2


def test_a_leaver_keeps_their_cards_and_the_winners_own_never_score(ann, bob, cat, clock):
    match = table_of(ann, bob, cat, hands=["r1", "W b9", "g2"], clock=15)
    leave(bob, match)
    send(ann, match, do="play", cards="r1")
    assert now_at(match).state.scores == (61, 0, 0)


def test_another_seats_leaving_does_not_move_the_clock(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS, clock=15)
    due = now_at(match).due_at
    clock.skip(5)
    leave(bob, match)
    assert now_at(match).due_at == due
    assert send(ann, match, do="play", cards="r1", prompt=1).status_code == 200


def test_with_no_clock_an_idle_seat_can_go_to_a_cpu_after_two_minutes(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS)
    clock.run(119)
    assert "two minutes" in send(bob, match, do="hand-over").text
    clock.run(2)
    assert send(ann, match, do="hand-over").status_code == 409
    send(bob, match, do="hand-over")
    assert now_at(match).seats[0].away


def test_when_the_last_person_leaves_cpus_stop_and_then_the_game_does(ann, clock):
    match = table_of("normal", ann, hands=REDS, mode=Mode.RANDOM, clock=30)
    leave(ann, match)
    clock.run(599)
    assert [event["type"] for event in events(match)] == ["position", "seat"]
    assert match.status == Status.PAUSED
    clock.run(2)
    assert events(match)[-1] == {"type": "stop", "reason": "abandoned"}
    assert (match.due_at, Result.objects.get(user=ann).place) == (None, 2)


def test_coming_back_resumes_a_paused_game(ann, clock):
    match = table_of("normal", ann, hands=REDS, clock=30)
    leave(ann, match)
    clock.run(300)
    send(ann, match, do="back")
    clock.run(2)
    assert events(match)[-1]["type"] == "play"


@pytest.mark.parametrize("ending", ["ready", "timer", "leave"])
def test_the_pause_between_rounds_ends(ann, bob, clock, ending):
    match = table_of(ann, bob, hands=["r1", "b2"], options=ALL_ON | {"rounds": 2})
    send(ann, match, do="play", cards="r1")
    send(ann, match, do="ready")
    assert now_at(match).state.round == 1
    {
        "ready": lambda: send(bob, match, do="ready"),
        "timer": lambda: clock.run(31),
        "leave": lambda: leave(bob, match),
    }[ending]()
    assert now_at(match).state.round == 2


def test_the_clock_starts_a_duels_round(ann, bob, clock):
    match = race_of(ann, bob, mode=Mode.ROOM, clock=15, duel=True)
    clock.run(16)
    assert [event["type"] for event in events(match)] == ["start", "box"]


def test_a_clock_restarts_after_an_outage(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS, clock=15)
    clock.run(1)
    clock.skip(40)
    outages.note_web("test")
    tasks.sweep()
    clock.run(14)
    assert len(events(match)) == 1
    clock.run(2)
    assert len(events(match)) == 2


def test_nobody_times_out_while_a_web_process_is_down(ann, bob, clock):
    match = table_of(ann, bob, hands=REDS, clock=15)
    Pulse.objects.create(name="web crashed", at=timezone.now())
    clock.run(30)
    assert len(events(match)) == 1


def test_a_corrupt_game_is_set_aside_and_its_cards_stay_out_of_the_logs(ann, clock, caplog):
    broken, sound = (table_of("easy", ann, hands=REDS, mode=Mode.CPU) for _ in range(2))
    LogEntry.objects.filter(match=broken).update(
        event={"type": "position", "hands": [["r0"], ["r0"]], "top": "r1"}
    )
    Match.objects.filter(pk=broken.pk).update(snapshot=b"")
    clock.run(2)
    assert list(Match.objects.filter(stuck=True)) == [broken]
    assert len(events(sound)) == 2
    assert broken.pk in caplog.text
    assert "r0" not in caplog.text
    assert "damaged" in client_of(ann).get(broken.get_absolute_url()).text
