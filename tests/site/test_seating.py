"""Arranging a room's seats, and its bench."""

import re
from collections import Counter

import pytest

from games.kinds.room import starting
from games.lobby import lineup, rooms
from games.models import Member, Room, StopReason
from games.play import ending
from tests.site.presses import SETTINGS, do, join
from tests.world import ONE_ROUND, client_of, now_at, play_out, player, room_of, send, table_in, words_of

TEAMS = {"teams": True, "rounds": 1}


def one_game(room, host):
    """Who sat where."""
    match = starting.start(room, host)
    ending.stop(match.pk, StopReason.ABANDONED)
    return [seat.user for seat in match.seats.order_by("number")]


def next_game_action(page):
    return re.search(r'formaction="([^"]+)"\s+data-action="next-game"', page.text)[1]


def test_the_host_picks_the_teams_and_they_last(ann, bob):
    room = room_of(ann, bob, options=TEAMS)
    do(ann, room, "arrange")
    page = do(ann, room, "move-down", seat=1)
    assert [place.team for place in page.context["places"] if place.member] == ["A", "A"]
    assert [one_game(room, ann) for _ in range(3)] == [[ann, None, bob, None]] * 3


def test_seats_can_be_left_to_chance_again(ann, bob):
    room = room_of(ann, bob, seats=10)
    do(ann, room, "arrange")
    do(ann, room, "shuffle")
    assert len({tuple(one_game(room, ann)) for _ in range(6)}) > 1


def test_an_arrangement_survives_fewer_seats_and_people_coming_and_going(ann, bob, cat):
    room = room_of(ann, bob, seats=6)
    do(ann, room, "move-up", seat=0)
    assert "no such seat" in do(ann, room, "move-up", seat=6).text
    do(ann, room, "configure", **SETTINGS)
    do(bob, room, "leave")
    join(cat, room.code)
    assert Counter(one_game(room, ann)) == Counter([ann, cat, None])


@pytest.mark.parametrize(("people", "seats"), [(3, 2), (5, 4), (7, 2), (12, 10)])
def test_the_bench_rotates_fairly(ann, people, seats):
    everyone = [ann, *(player() for _ in range(people - 1))]
    room, played, waiting = room_of(*everyone, seats=seats), Counter(), set()
    for _ in range(people):
        seated = set(one_game(room, ann))
        assert len(waiting & seated) == min(len(waiting), seats)
        played.update(seated)
        waiting = set(everyone) - seated
        assert max(played.values()) - min(played[person] for person in everyone) <= 1


def test_someone_from_the_bench_takes_the_seat_that_was_given_up(ann, bob, cat):
    room = room_of(ann, bob, cat, seats=2)
    do(ann, room, "move-down", seat=0)
    assert [one_game(room, ann) for _ in range(2)] == [[bob, ann], [cat, ann]]


def test_the_bench_watches_with_no_hand_and_may_ask_for_the_next_game(ann, bob, cat):
    room = room_of(ann, bob, seats=2, options={"rounds": 1})
    assert "You are on the bench" in words_of(join(cat, room.code))
    match = starting.start(room, ann)
    assert "You have a seat in the next game" in words_of(client_of(cat).get(room.get_absolute_url()))
    watched = client_of(cat).get(match.get_absolute_url())
    assert (watched.status_code, "data-card" in watched.text) == (200, False)
    assert "no seat" in send(cat, match, do="draw").text
    play_out(match)
    client_of(cat).post(f"/g/{match.pk}/rematch/")
    assert room.members.get(wants_rematch=True).user == cat
    client_of(ann).post(f"/g/{match.pk}/rematch/")
    assert {seat.user_id for seat in now_at(table_in(room)).seats} == {ann.pk, cat.pk}


def test_one_press_finds_seats_for_the_bench(ann):
    room = room_of(ann, *(player() for _ in range(5)))
    assert not do(ann, room, "seat-everyone").context["bench"]
    assert Room.objects.get().plan.seats == 6


def test_people_sit_out_by_their_own_choice_or_the_hosts(ann, bob, cat):
    room = room_of(ann, bob, cat, seats=2)
    assert "Only the host" in do(cat, room, "sit-out", user=bob.pk).text
    do(bob, room, "sit-out", user=bob.pk)
    assert [member.user for member in lineup.next_game(room).bench] == [bob]
    do(ann, room, "sit-out", user=ann.pk)
    assert set(one_game(room, ann)) == {bob, cat}


def test_seats_can_follow_the_people_and_cpus_make_the_teams_even(ann, bob, cat):
    def seats_after(action, **fields):
        do(ann, room, action, **fields)
        return Room.objects.get().plan.seats

    room = room_of(ann)
    assert seats_after("configure", **SETTINGS | {"seats": 0}) == 2
    for person in (bob, cat):
        join(person, room.code)
    assert [seats_after(action) for action in ("add-cpu", "add-cpu", "remove-cpu", "remove-cpu")] == [
        4,
        5,
        4,
        3,
    ]
    assert seats_after("configure", **SETTINGS | {"seats": 0}, teams="on") == 4
    assert [seats_after("add-cpu") for _ in range(4)] == [6, 8, 10, 10]
    assert seats_after("remove-cpu") == 8
    assert seats_after("configure", game="multi-match", fields_of="rainbow") == 3  # a Party
    assert seats_after("configure", game="rainbow", fields_of="multi-match") == 8


def test_hints_are_for_those_whom_the_host_chose_and_everyone_sees_it(ann, bob, cat):
    room = room_of(ann, bob, cat)
    do(ann, room, "allow-hints", user=bob.pk)
    assert "Bob Hints" in words_of(client_of(cat).get(room.get_absolute_url()))
    assert [seat.user_id for seat in now_at(starting.start(room, ann)).seats if seat.hints] == [bob.pk]


@pytest.mark.parametrize(
    "action", ["arrange", "shuffle", "move-up", "seat-everyone", "add-cpu", "allow-hints"]
)
def test_only_the_host_sets_the_seats(ann, bob, action):
    assert "Only the host" in do(bob, room_of(ann, bob), action, user=bob.pk, seat=0).text


def partners(room):
    order = lineup.next_game(Room.objects.get(pk=room.pk)).user_ids
    return {frozenset(pair) for pair in zip(order, order[len(order) // 2 :], strict=False)}


def test_picked_teams_outlast_arrivals_departures_and_other_numbers_of_seats(ann, bob, cat):
    room = room_of(ann, bob, cat, dan := player(), options=TEAMS, seats_follow=True)
    do(ann, room, "arrange")
    picked = {frozenset({ann.pk, cat.pk}), frozenset({bob.pk, dan.pk})}
    rooms.join(room, late := player())
    assert partners(room) == picked | {frozenset({late.pk, None})}
    one_game(room, ann)
    do(ann, room, "add-cpu")
    assert picked < partners(room)
    do(ann, room, "remove-cpu")
    do(ann, room, "remove-cpu")
    rooms.leave(room, late)
    assert partners(room) == picked


def test_under_everyone_a_player_sits_out_until_they_ask_to_play(ann, bob, cat):
    room = room_of(ann, bob, cat, seats_follow=True)
    assert "sit-out" in client_of(bob).get(room.get_absolute_url()).text
    assert "deal-in" in do(bob, room, "sit-out", user=bob.pk).text
    assert "Only the host" in do(cat, room, "deal-in", user=bob.pk).text
    assert [set(one_game(room, ann)) for _ in range(2)] == [{ann, cat}] * 2
    do(ann, room, "sit-out", user=cat.pk)
    assert "Someone has to play" in do(ann, room, "sit-out", user=ann.pk).text
    do(bob, room, "deal-in", user=bob.pk)
    assert set(one_game(room, ann)) == {ann, bob}


def test_fewer_seats_bench_a_whole_team(ann):
    room = room_of(ann, *(player() for _ in range(5)), options=TEAMS, seats=6)
    do(ann, room, "arrange")
    picked = partners(room)
    rooms.configure(room, ann, seats=4)
    assert len(partners(room)) == 2 and partners(room) < picked


def test_the_bench_asks_for_the_next_game_from_the_ending():
    host, bob, late = player(), player(), player()
    room = room_of(host, bob, seats=2, options=ONE_ROUND)
    match = starting.start(room, host)
    rooms.join(room, late)
    play_out(match)
    assert late.pk in lineup.next_game(room).user_ids

    phone = client_of(late)
    answer = phone.post(next_game_action(phone.get(match.get_absolute_url())))
    assert answer.url == room.get_absolute_url()
    assert Member.objects.get(room=room, user=late).wants_rematch


def test_a_watcher_from_outside_is_led_to_the_room_for_the_next_game():
    room = room_of(host := player(), player(), seats=2, options=ONE_ROUND, watchable=True)
    match = play_out(starting.start(room, host))
    phone = client_of(player())
    assert phone.post(next_game_action(phone.get(match.get_absolute_url()))).url == room.get_absolute_url()


def test_latecomers_to_a_full_table_bench_whole_teams(ann):
    room = room_of(ann, *(player() for _ in range(3)), options=TEAMS, seats=4)
    do(ann, room, "arrange")
    picked = partners(room)
    one_game(room, ann)
    for late in (pair := [player(), player()]):
        rooms.join(room, late)
    assert partners(room) - picked == {frozenset(late.pk for late in pair)}
    assert len(partners(room) & picked) == 1


def test_sitting_out_can_be_undone_under_everyone_with_a_bench(ann, bob):
    room = room_of(ann, bob, *(player() for _ in range(11)), seats_follow=True)
    assert "deal-in" in do(bob, room, "sit-out", user=bob.pk).text
    assert bob.pk not in lineup.next_game(room).user_ids
    do(bob, room, "deal-in", user=bob.pk)
    assert bob.pk in lineup.next_game(room).user_ids
