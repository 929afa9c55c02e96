"""Running a game night from the browser that opened it, and a host's hold on a game."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.kinds.room import starting
from games.lobby import rooms
from games.models import Match, Result, Room, SeatClaim
from tests.guests import guest_in, user_of
from tests.site.presses import claim, do
from tests.world import client_of, now_at, player, room_of, send, words_of


@pytest.fixture
def night(client):
    return client.post("/rooms/game-night/").url, Room.objects.get()


def test_the_opener_runs_the_room_with_no_seat_and_can_name_a_host(client, night, ann, bob):
    screen, room = night
    for person in (ann, bob):
        rooms.join(room, person)
    client.post(f"{screen}run/", {"do": "run-from-screen"})
    rooms.join(room, player())
    assert "Only the host" in do(ann, room, "start").text
    assert client.post(f"{screen}run/", {"do": "start"}).url == screen
    assert (Room.objects.get().host, Match.objects.get().seats.count()) == (None, 3)
    client.post(f"{screen}run/", {"do": "kick", "user": ann.pk})
    client.post(f"{screen}run/", {"do": "make-host", "user": bob.pk})
    assert Room.objects.get().host == bob and now_at(Match.objects.get()).seat_of(ann.pk).removed
    assert "Let back in" in client.get(f"{screen}run/").text


def test_the_screens_link_alone_runs_nothing(night):
    screen, stranger = night[0], Client()
    assert "run/" not in stranger.get(screen).text
    stranger.post("/rooms/game-night/")
    assert stranger.get(f"{screen}run/").status_code == stranger.post(f"{screen}run/").status_code == 404


def test_the_screen_names_all_fifty_and_the_host_gets_one_list(client, night):
    screen, room = night
    for person in (people := [player() for _ in range(50)]):
        rooms.join(room, person)
    for page in (client.get(screen), client_of(people[0]).get(room.get_absolute_url())):
        assert page.text.count('id="member-') == 50
        assert page.text.index('data-action="cup"') < page.text.index('data-action="start"')


def test_a_paused_game_takes_no_move_and_runs_no_clock_until_it_is_resumed(ann, bob, clock):
    match = starting.start(room := room_of(ann, bob, seats=2, clock=15), ann)
    do(bob, room, "pause-game")
    assert not now_at(match).held
    do(ann, room, "pause-game")
    client_of(bob).post(f"/g/{match.pk}/leave/")
    send(bob, match, do="back")
    version = now_at(match).version
    clock.run(3600)
    assert "host has paused" in send(ann, match, do="draw").text
    assert "host has paused" in words_of(client_of(bob).get(match.get_absolute_url()))
    do(ann, room, "resume-game")
    clock.run(14)
    assert now_at(match).version == version
    clock.run(2)
    assert now_at(match).version > version


def test_a_host_ends_a_game_with_no_result(ann, bob):
    match = starting.start(room := room_of(ann, bob), ann)
    do(ann, room, "stop-game")
    assert "The host ended the game" in client_of(bob).get(match.get_absolute_url()).text
    assert not Result.objects.exists()


def test_a_pupil_who_withdraws_the_screen_does_not_shut_the_opener_out(client, night, ann):
    screen, room = night
    rooms.join(room, ann)
    do(ann, room, "withdraw-screen")
    assert f'href="{screen}run/"' in client.get(screen).text
    assert client.get(f"{screen}run/").status_code == 200
    assert client.post(f"{screen}run/", {"do": "open-screen"}).url not in (screen, f"{screen}run/")


def test_the_opener_gives_a_lost_seat_back(client, night):
    screen, room = night
    client.post(f"{screen}run/", {"do": "run-from-screen"})
    rose = user_of(guest_in(room, "Rose"))
    new_browser = claim(room, "Rose")
    assert "give-seat-back" not in client.get(f"{screen}run/").text
    User.objects.filter(pk=rose.pk).update(seen_at=timezone.now() - timedelta(minutes=2))
    assert "give-seat-back" in client.get(f"{screen}run/").text
    client.post(f"{screen}run/", {"do": "grant", "claim": SeatClaim.objects.get().pk})
    assert [member.user for member in room.members.all()] == [user_of(new_browser)]


def test_a_paused_game_outlasts_its_host(ann, bob, clock):
    match = starting.start(room := room_of(ann, bob), ann)
    do(ann, room, "pause-game")
    assert "resume-game" not in client_of(bob).get(f"/r/{room.code}/controls/?running").text
    clock.run(121)
    assert "resume-game" in client_of(bob).get(f"/r/{room.code}/controls/?running").text
    do(bob, room, "resume-game")
    assert not now_at(match).held
