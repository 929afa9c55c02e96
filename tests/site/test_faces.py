import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils import translation

from accounts import guests
from games.present import faces, replays
from games.present.names import seat_names, seat_views
from games.present.scene import live_scene
from tests.world import client_of, now_at, player, table_of, won_by, words_of

pytestmark = pytest.mark.django_db
TEN_HANDS = ["r1", "r2", "r3", "r4", "r5", "b1", "b2", "b3", "b4", "b5"]


def looks(seats):
    return [(seat.name, seat.face) for seat in seats]


def test_every_face_is_drawn_and_every_tint_has_a_colour():
    sprite, styles = (Path(finders.find(name)).read_text() for name in ("icons/faces.svg", "css/faces.css"))
    assert set(re.findall(r'<symbol id="(\w+)"', sprite)) == {*faces.DRAWINGS, *faces.ROBOTS}
    assert all(f".{tint}," in styles for tint in faces.TINTS)


def test_ten_seats_have_ten_colours_and_nine_cpus_have_nine_names():
    match = table_of(player(), *["easy"] * 9, hands=TEN_HANDS)
    seats = live_scene(now_at(match), None).seats
    assert len({faces.tint_of(seat.face) for seat in seats}) == 10
    assert len({faces.figure_of(seat.face) for seat in seats}) == 10
    assert len({seat.name for seat in seats if seat.name.endswith("(CPU)")}) == 9


def test_a_person_keeps_their_colour_before_a_cpu_and_before_a_later_seat():
    pip = faces.of_cpu(0)
    wanted = f"fox-{faces.tint_of(pip)}"
    cpu, first, second = faces.round_table(("", wanted, wanted))
    assert first == wanted
    assert (faces.figure_of(cpu), faces.figure_of(second)) == ("pip", "fox")
    assert len(set(map(faces.tint_of, (cpu, first, second)))) == 3


def test_seats_look_the_same_live_in_history_in_replays_and_in_japanese():
    ann = player("ann")
    match = won_by(ann, "easy", "easy", mode="cpu")
    live = looks(live_scene(now_at(match), None).seats)
    assert [name for name, _ in live] == ["ann", "Pip (CPU)", "Bolt (CPU)"]
    with translation.override("ja"):
        assert looks(seat_views(match)) == looks(replays.stored_lineup(match, None).seats) == live
    assert "Pip (CPU)" in words_of(client_of(ann).get("/history/"))
    assert seat_names(match) == ["ann", "CPU 1", "CPU 2"]


def test_a_guest_with_no_name_has_a_steady_face():
    guest = guests.create("", "127.0.0.1")
    matches = [table_of(guest, "easy", hands=["r1", "b2"], mode="cpu") for _ in range(2)]
    seen = {live_scene(now_at(match), None).seats[0].face for match in matches}
    assert seen == {seat_views(matches[0])[0].face}
    assert faces.figure_of(seen.pop()) in faces.DRAWINGS


def test_picking_a_face_returns_to_the_page_before_and_shows_at_the_table():
    ann = player()
    match, client = table_of(ann, "easy", hands=["r1", "b2"]), client_of(ann)
    page = client.get("/face/", headers={"Referer": "http://testserver/history/"})
    assert 'name="next" value="http://testserver/history/"' in page.text
    assert client.post("/face/", {"figure": "owl", "tint": "plum", "next": "/history/"}).url == "/history/"
    assert live_scene(now_at(match), None).seats[0].face == "owl-plum"
    assert client.post("/face/", {"figure": "cat", "next": "//elsewhere.example/"}).url == "/"
    assert seat_views(match)[0].face == "cat-plum"


@pytest.mark.parametrize("fields", [{}, {"figure": "pip"}, {"figure": "fox", "tint": "red"}])
def test_a_face_that_is_not_offered_is_refused(fields):
    ann = player()
    assert "Choose one of the faces" in words_of(client_of(ann).post("/face/", fields))
    ann.refresh_from_db()
    assert not ann.face
