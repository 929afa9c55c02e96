"""Game night, and what a shared screen is shown."""

import re

import pytest
import segno
from django.test import Client

from games.kinds.room import starting
from games.lobby import door, rooms, screens
from games.models import Room
from tests.guests import knock
from tests.site.presses import SETTINGS, do, join
from tests.world import (
    ONE_ROUND,
    PARTIAL,
    client_of,
    now_at,
    play_out,
    player,
    room_of,
    table_in,
    table_of,
    words_of,
)

HERE = {"Host": "127.0.0.1:8000"}


def game_night(client, **fields):
    path = client.post("/rooms/game-night/", fields)["Location"]
    return Room.objects.get(screen_token=path.split("/")[-2]), path


def screen_of(room, host):
    screens.open_for(room, host)
    return f"/screen/{room.screen_token}/"


@pytest.fixture
def room(ann):
    return room_of(ann, admits_guests=True, options={"rounds": 1})


def test_one_press_opens_a_room_that_the_first_to_come_hosts(client, ann, bob, cat):
    room, path = game_night(client)
    assert (room.host, room.plan.clock, room.admits_guests, room.members.count()) == (None, 0, True, 0)
    assert f">{room.code}<" in client.get(path).text
    for person in (ann, bob, cat):
        join(person, room.code)
    assert "Ann starts the game" in words_of(client.get(path))
    do(ann, room, "start")
    match = table_in(room)
    assert (match.clock, {seat.user for seat in match.seats.all()}) == (0, {ann, bob, cat})


def test_a_double_press_opens_one_room_but_nobody_elses(client):
    first, again, other = (game_night(one, press="abc")[0] for one in (client, client, client_of(None)))
    assert first == again != other


def test_a_link_opens_no_room(client):
    assert (client.get("/rooms/game-night/")["Location"], Room.objects.count()) == ("/", 0)


def test_a_site_without_guests_asks_for_an_account_and_keeps_the_press(client, ann, settings):
    settings.GUESTS = False
    assert "/login/" in client.post("/rooms/game-night/")["Location"]
    client.force_login(ann)
    assert client.get("/rooms/game-night/")["Location"].startswith("/screen/")
    assert not Room.objects.get().admits_guests


def test_a_game_night_outlasts_its_people(client, ann, bob):
    room, path = game_night(client)
    join(ann, room.code)
    do(ann, room, "lock")
    do(ann, room, "leave")
    assert "The first to join is the host" in client.get(path).text
    join(bob, room.code)
    assert Room.objects.get().host == bob


def test_the_first_host_brings_their_rules_but_no_clock(client, ann):
    do(ann, room_of(ann), "configure", **SETTINGS, preset="party")
    room, _ = game_night(client)
    join(ann, room.code)
    room.refresh_from_db()
    assert (room.plan.options["jump_in"], room.plan.clock, room.plan.seats_follow) == (True, 0, True)


def test_a_screen_shows_no_hand_even_where_a_player_is_signed_in(ann, bob):
    room = room_of(ann, bob)
    path = screen_of(room, ann)
    match = table_of(ann, bob, hands=["g1 g2", "b3 b4"], room=room)
    poll = f"{path}?showing={match.pk}&revision=0"
    for page in (client_of(ann).get(path), client_of(ann).get(poll, headers=PARTIAL)):
        assert 'id="table"' in page.text
        assert not any(sign in page.text for sign in ("data-card", "green 1", "blue 3", 'name="prompt"'))


def test_a_screens_link_opens_nothing_else(client, ann):
    room = room_of(ann)
    client.get(screen_of(room, ann))
    match = starting.start(room, ann)
    assert client.post(f"/g/{match.pk}/move/", {"do": "draw"}).status_code == 404
    other = starting.start(room_of(host := player()), host)
    asked = client.get(f"/screen/{room.screen_token}/?showing={other.pk}&revision=0", headers=PARTIAL)
    assert (asked["HX-Redirect"], asked.text) == (f"/screen/{room.screen_token}/", "")


@pytest.mark.parametrize("game", ["rainbow", "multi-match"])
def test_a_screen_follows_the_room_from_game_to_game(client, ann, bob, clock, game):
    def moves_on(showing):
        return "HX-Redirect" in client.get(f"{path}?showing={showing}", headers=PARTIAL)

    room = room_of(ann, bob)
    do(ann, room, "configure", **SETTINGS | {"game": game, "seats": 2})  # so that a person wins
    path = screen_of(room, ann)
    assert not moves_on("")
    match = starting.start(room, ann)
    assert (moves_on(""), moves_on(match.pk)) == (True, False)
    same = client.get(f"{path}?showing={match.pk}&revision={now_at(match).revision}", headers=PARTIAL)
    assert same.status_code == 204
    play_out(match)
    podium = client.get(path).text
    assert ('data-state="game-over"' in podium, "1 win" in podium) == (True, True)
    clock.skip(screens.PODIUM_LASTS * 2)
    assert moves_on(match.pk)
    assert "1 win" in client.get(path).text
    second = starting.start(room, ann)
    assert client.get(path).context["showing"] == second.pk


def test_only_the_host_opens_and_withdraws_a_screen(client, ann, bob):
    room = room_of(ann, bob)
    assert "Only the host" in do(bob, room, "open-screen").text
    link = do(ann, room, "open-screen").context["screen_link"]
    assert client.get(link.lower()).status_code == 200
    refused = do(bob, room, "withdraw-screen").text
    assert ("Only the host" in refused, link.split("/")[-2] in refused) == (True, False)
    do(ann, room, "withdraw-screen")
    assert do(ann, room, "open-screen").context["screen_link"] != link
    gone = client.get(link)
    assert (gone.status_code, "withdrawn" in gone.text) == (404, True)


def test_a_closed_room_says_so_on_its_screen(client, ann):
    path = screen_of(room := room_of(ann), ann)
    do(ann, room, "leave")
    assert "has finished" in client.get(path).text


def test_the_qr_code_gives_the_network_address_or_the_screen_says_what_to_run(client, settings):
    room, path = game_night(client)
    assert "rainbow serve --lan" in client.get(path, headers=HERE).text
    settings.LAN_URL = "http://192.168.1.20:8000"
    page = client.get(path, headers=HERE).text
    code = segno.make_qr(f"{settings.LAN_URL}/r/{room.code}/").svg_inline(border=2)
    assert (code.partition(' d="')[2] in page, "--lan" in page) == (True, False)


def test_the_host_decides_whether_guests_come_in(ann, bob):
    room = room_of(ann, bob)
    assert "Only the host" in do(bob, room, "admit-guests").text
    assert [
        do(ann, room, action).context["room"].admits_guests for action in ("admit-guests", "refuse-guests")
    ] == [True, False]


def test_those_who_wait_at_a_game_night_are_offered_a_face_first():
    room = room_of(host := player(), bob := player(), game_night=True)
    waiting, hosting = (client_of(each).get(room.get_absolute_url()).text for each in (bob, host))
    assert waiting.count("face-choice") == hosting.count("face-choice") == 1
    assert waiting.index("face-choice") < waiting.index('id="live"')
    assert hosting.index('id="settings"') < hosting.index("face-choice")


@pytest.mark.parametrize("has_account", [True, False])
def test_a_guest_is_marked_only_beside_someone_with_an_account(has_account):
    host = player(nickname="Ida", is_guest=not has_account)
    room = room_of(
        host, player(nickname="Rose", is_guest=True), admits_guests=True, seats=2, options=ONE_ROUND
    )
    screens.open_for(room, host)
    assert client_of(host).get(room.get_absolute_url()).text.count(">Guest<") == has_account
    play_out(starting.start(room, host))
    room.refresh_from_db()
    page = client_of(None).get(f"/screen/{room.screen_token}/").text
    assert page.count(">Guest<") == has_account
    assert re.search(rf"{host.nickname}\S* starts the next game", page)


def test_an_emptied_game_night_admits_guests_again(ann):
    room = screens.open_game_night("tv")
    rooms.join(room, ann)
    rooms.set_door(room, ann, admits_guests=False)
    rooms.leave(room, ann)
    knock(Client(), room, "Rose")
    assert [str(person) for person in door.people_in(room)] == ["Rose"]
