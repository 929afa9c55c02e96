"""Two things at the same moment. SQLite has one writer, so these bite on PostgreSQL."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from games.bots.rainbow.entry import RAINBOW
from games.kinds.cpu.games import WouldForfeit, against_cpus
from games.kinds.random import queue
from games.lobby import door, rooms
from games.models import Match, Pulse, Result, Seat, StopReason, Ticket
from games.play import ending, moves, timers
from games.stats import audit
from games.store import log
from tests.site.presses import at_once
from tests.world import ONE_ROUND, act, player, room_of, table_of

pytestmark = pytest.mark.django_db(transaction=True)
TRIES = range(8)
PLAY = {"type": "play", "cards": ["r1"]}


def plays(match):
    match.refresh_from_db()
    return [event for event in log.events_of(match) if event["type"] == "play"]


def test_one_move_sent_twice(ann, bob):
    for _ in TRIES:
        match = table_of(ann, bob, hands=["r1 r1 r2 r3", "b1"])
        move = partial(moves.act, match.pk, ann.pk, PLAY, 1)
        assert (len(at_once(move, move)), len(plays(match))) == (1, 1)


def test_one_move_sent_twice_from_the_same_picture_of_the_table(ann, bob):
    for _ in TRIES:
        match = table_of(ann, bob, hands=["r1 r1 r2 r3", "b1"])
        move = partial(moves.act_on, log.load(match.pk), ann.pk, PLAY, 1)
        assert (len(at_once(move, move)), len(plays(match))) == (1, 1)


def test_a_move_against_its_time_out(ann, bob):
    Pulse.objects.create(name="web test", at=timezone.now() + timedelta(hours=1))
    for _ in TRIES:
        match = table_of(ann, bob, hands=["r1 r2 r3 r4", "b1"], clock=15)
        Match.objects.filter(pk=match.pk).update(due_at=timezone.now())
        move = partial(moves.act_on, log.load(match.pk), ann.pk, PLAY, 1)
        refusals = at_once(move, partial(timers.wake, match.pk, 1))
        (made,) = plays(match)
        assert bool(refusals) == ("by" in made)


def test_two_people_for_one_place(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(door, "MAX_MEMBERS", 2)
    for _ in TRIES:
        room = room_of(ann, seats=2)
        joins = [partial(rooms.join, type(room).objects.get(pk=room.pk), user) for user in (bob, cat)]
        assert (at_once(*joins), door.members_of(room).count()) == (["This room is full."], 2)


def test_two_matchers_on_one_queue():
    for _ in TRIES:
        for _ in range(4):
            Ticket.objects.create(user=player(), present_until=timezone.now() + timedelta(minutes=1))
        at_once(queue.seat_waiting_players, queue.seat_waiting_players)
    assert Seat.objects.values("user").distinct().count() == Seat.objects.count() == 4 * len(TRIES)


def test_two_endings_of_one_game(ann):
    for _ in TRIES:
        match = table_of(ann, "hard", hands=["r1", "b1"], mode="cpu")
        win = partial(moves.act_on, log.load(match.pk), ann.pk, PLAY, 1)
        at_once(win, partial(ending.stop, match.pk, StopReason.RESIGNED))
        assert Result.objects.get(match=match).won == bool(plays(match))
    assert audit.verify()[1] == []


def test_two_rated_games_of_one_player_end_together(ann, bob):
    for _ in TRIES:
        games = [table_of(ann, bob, hands=["r1", "b1"], mode="random") for _ in range(2)]
        at_once(*(partial(moves.act, match.pk, ann.pk, PLAY, 1) for match in games))
    assert audit.verify()[1] == []


def test_two_tabs_start_a_game(ann):
    def start():
        with suppress(WouldForfeit):
            against_cpus(ann.pk, RAINBOW, {}, ["easy"], given_up=earlier)

    for _ in TRIES:
        earlier = list(Match.objects.values_list("pk", flat=True))
        at_once(start, start)
        assert Match.objects.unfinished().count() == 1


def test_two_people_are_ready_at_once(ann, bob):
    for _ in TRIES:
        match = table_of(ann, bob, hands=["r1", "b1"], options={"rounds": 2})
        moves.act(match.pk, ann.pk, PLAY, 1)
        at_once(*(partial(moves.act, match.pk, user.pk, {"type": "ready"}, 2) for user in (ann, bob)))
        assert log.load(match.pk).state.round == 2


def test_sign_up_is_pressed_twice():
    def sign_up(name):
        answers.append(Client().post("/accounts/signup/", {"username": name, "password1": "plum-kettle-41"}))

    for number in TRIES:
        answers = []
        at_once(*[partial(sign_up, f"twin{number}")] * 2)
        assert sorted("name is taken" in answer.text for answer in answers) == [False, True]


def crossing(match, *attempts):
    """Each is a user and a move, all made on the same table. Returns the refusals."""
    table = log.load(match.pk)
    return at_once(*(partial(moves.act_on, table, user.pk, move, table.prompt) for user, move in attempts))


def jump_in_table():
    people = [player() for _ in range(4)]
    hands = ["r5 g1 g2", "r8 y1 y2", "r5 b1 b2", "r8 b3 b4"]
    match = table_of(*people, hands=hands, options=ONE_ROUND | {"jump_in": True})
    act(people[0], match, "play", cards=["r5"])
    return match, *people[1:]


@pytest.mark.parametrize("_", TRIES[:4])
def test_of_a_jump_and_the_move_in_turn_one_is_made(_):
    match, bob, cat, _dan = jump_in_table()
    attempts = (cat, PLAY | {"cards": ["r5"]}), (bob, PLAY | {"cards": ["r8"]})
    assert crossing(match, *attempts) == ["Another player was quicker."]
    assert len(plays(match)) == 2


@pytest.mark.parametrize("_", TRIES[:4])
def test_of_two_jumps_that_cross_only_the_one_on_the_top_card_is_made(_):
    """A card has one twin, so the second jump is one on the card before, or the same from another tab."""
    match, bob, cat, dan = jump_in_table()
    earlier = log.load(match.pk)
    act(bob, match, "play", cards=["r8"])
    table = log.load(match.pk)
    late = partial(moves.act_on, earlier, cat.pk, PLAY | {"cards": ["r5"]}, earlier.prompt)
    jump = partial(moves.act_on, table, dan.pk, PLAY | {"cards": ["r8"]}, table.prompt)
    assert len(at_once(late, jump, jump)) == 2
    assert [event["seat"] for event in plays(match)] == [0, 1, 3]


@pytest.mark.parametrize("_", TRIES[:4])
def test_of_a_catch_and_a_late_call_one_is_made(_):
    ann, bob = player(), player()
    match = table_of(ann, bob, hands=["r5 g1", "r8 y1"], options=ONE_ROUND | {"catch": True})
    act(ann, match, "play", cards=["r5"])
    assert crossing(match, (ann, {"type": "call"}), (bob, {"type": "catch"})) == [
        "Another player was quicker."
    ]
    state = log.load(match.pk).state
    assert len(state.hands[0]) == (1 if state.history[-1].kind == "call" else 3)


@pytest.mark.parametrize("_", TRIES[:4])
def test_a_catch_never_costs_the_next_player_their_move(_):
    people = ann, bob, cat = player(), player(), player()
    match = table_of(*people, hands=["r5 g1", "r8 y1 y2", "b1 b2"], options=ONE_ROUND | {"catch": True})
    act(ann, match, "play", cards=["r5"])
    crossing(match, (cat, {"type": "catch"}), (bob, {"type": "play", "cards": ["r8"]}))
    assert plays(match)[-1]["cards"] == ["r8"]
