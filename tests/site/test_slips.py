"""A slip costs nothing, and nobody can keep a table waiting for long."""

import pytest

from games.lobby import queue
from games.models import Match, Mode, Result, Room
from tests.records import ALL_ON
from tests.site.test_rooms import SETTINGS, do
from tests.world import PARTIAL, act, client_of, now_at, room_of, send, table_of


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
    match = table_of(ann, "easy", hands=["r1", "b2"], options=ALL_ON | {"rounds": 2}, mode=Mode.CPU)
    send(ann, match, do="play", cards="r1")
    clock.run(3600)
    assert now_at(match).state.round == 1
    send(ann, match, do="ready")
    assert now_at(match).state.round == 2


def test_a_double_press_makes_one_room(ann):
    for press in ("same", "same", "other"):
        client_of(ann).post("/rooms/new/", {"press": press})
    assert Room.objects.count() == 2


def test_a_guests_games_survive_signing_up_and_can_be_dismissed_freely(client):
    for _ in range(3):
        client.post("/play/rainbow/")
    client.post("/learn/")
    client.post("/accounts/signup/", {"username": "Ann", "password1": "plum-kettle-41"})
    home = client.get("/").text
    assert ("as lost" in home, "Continue the guide" in home, home.count("0 pts")) == (False, True, 3)
    as_guest = list(Match.objects.all())
    client.post("/play/rainbow/")
    for match in as_guest:
        assert not now_at(match).ended
        client.post(f"/g/{match.pk}/dismiss/")
    assert (Match.objects.unfinished().count(), Result.objects.count()) == (1, 0)
    assert "Giving up counts as a loss" in client.get("/").text
    client.post(f"/g/{Match.objects.unfinished().get().pk}/dismiss/")
    assert not Result.objects.get().won


@pytest.mark.parametrize(("path", "page"), [("/play/rainbow/", "/"), ("/g/abc/move/", "/g/abc/")])
def test_a_forms_address_leads_to_its_page(client, path, page):
    assert client.get(path)["Location"] == page


def test_a_room_keeps_its_settings_across_a_duel(ann):
    room = room_of(ann)
    chosen = SETTINGS | {"clock": 0, "rounds": 7, "multi_play": "on", "fields_of": "rainbow"}
    do(ann, room, "configure", **chosen)
    do(ann, room, "configure", **chosen | {"game": "multi-match"})
    do(ann, room, "configure", game="multi-match", fields_of="multi-match", clock=60)
    assert Room.objects.get().clock == 60
    form = do(ann, room, "configure", game="rainbow", fields_of="multi-match", clock=60).context["form"]
    kept = {name: form[name].value() for name in ("seats", "clock", "rounds", "multi_play", "stacking")}
    assert kept == {"seats": 3, "clock": 0, "rounds": 7, "multi_play": True, "stacking": False}


def test_the_queue_says_why_it_dropped_a_player(ann, clock):
    queue.join(ann)
    clock.run(60)
    client = client_of(ann)
    assert "connection dropped" in client.get(client.get("/queue/", headers=PARTIAL)["HX-Redirect"]).text
