"""Time-outs, absent players, pauses and outages."""

import pytest
from django.utils import timezone

from games import tasks
from games.models import LogEntry, Match, Pulse, Result, Status
from games.play import outages, timers
from tests.records import ALL_ON
from tests.site.presses import REDS, events
from tests.world import act, client_of, leave, now_at, race_of, send, table_of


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
    match = table_of(ann, "easy", hands=REDS, mode="cpu")
    clock.run(86400)
    assert len(events(match)) == 1


def test_a_task_for_an_old_prompt_or_an_early_one_does_nothing(ann, clock):
    match = table_of("easy", ann, hands=REDS, mode="cpu")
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
    match = table_of("normal", ann, hands=REDS, mode="random", clock=30)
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
    match = race_of(ann, bob, mode="room", clock=15, duel=True)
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
    broken, sound = (table_of("easy", ann, hands=REDS, mode="cpu") for _ in range(2))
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


def test_a_timed_out_draw_and_its_play_are_one_turn(ann, bob, clock):
    match = table_of(ann, bob, hands=["b1 b2 b3", "r4 r5"], pile="r1 r2", clock=15)
    for _ in range(2):
        clock.run(16)
    table = now_at(match)
    assert (table.state.turn, table.seats[0].timeouts, table.seats[0].away) == (1, 1, False)


@pytest.mark.parametrize("seconds", [15, 30, 60])
def test_a_table_waits_about_two_minutes_in_all_for_a_staller(ann, bob, clock, seconds):
    hands = ["r1 r1 r2 r2 r3 r3 r4 r4 r5 r5 r6 r6", "r0 r7 r8 r8 r9 r9 W W W W W4"]
    match = table_of(ann, bob, hands=hands, options={"rounds": 1}, clock=seconds)
    waited = 0
    while send(ann, match, do="back").status_code == 200:
        table = now_at(match)
        waited += table.due_at - table.prompt_at
        clock.run(table.due_at - table.prompt_at + 1)
        card = now_at(match).state.hands[1][0]
        act(bob, match, "play", cards=[card], color="r" if card == "W" else None)
    assert 100 <= waited <= 135
    assert "ran out too often" in client_of(ann).get(match.get_absolute_url()).text


def test_a_result_waits_for_a_player_who_is_alone(ann, clock):
    match = table_of(ann, "easy", hands=["r1", "b2"], options=ALL_ON | {"rounds": 2}, mode="cpu")
    send(ann, match, do="play", cards="r1")
    clock.run(3600)
    assert now_at(match).state.round == 1
    send(ann, match, do="ready")
    assert now_at(match).state.round == 2
