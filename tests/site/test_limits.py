"""What one visitor may take of the site, and of their classmates' allowance."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.lobby import cleanup
from games.models import Match, Upload
from games.replay import uploads
from tests.guests import PASSWORD, guest_in
from tests.records import position, rainbow_record
from tests.world import client_of, play_out, player, room_of, won_by

RECORD = rainbow_record(position("r1", "b2"), {"type": "play", "seat": 0, "cards": ["r1"]})


def upload(client, record=RECORD):
    return client.post(
        "/replays/upload/", {"record": SimpleUploadedFile("game.json", json.dumps(record).encode())}
    )


@pytest.fixture(autouse=True)
def one_window(clock):
    """Time stands still."""


@pytest.mark.parametrize(
    ("limit", "press"),
    [
        ("new game", lambda client: client.post("/learn/")),
        ("room guess", lambda client: client.get("/r/AAAAAA/")),
        ("upload", upload),
        ("admin login", lambda client: client.post("/admin/login/")),
    ],
)
def test_one_browser_cannot_spend_its_addresss_allowance(settings, limit, press):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {
        limit: "2 per minute",
        f"{limit} by address": "4 per minute",
    }
    pest, classmate = Client(), Client()
    assert [press(pest).status_code == 429 for _ in range(6)] == [False] * 2 + [True] * 4
    assert [press(classmate).status_code == 429 for _ in range(2)] == [False] * 2
    assert press(Client()).status_code == 429


def test_wrong_passwords_from_one_browser_do_not_shut_out_the_others(client):
    player("Ann", password=PASSWORD)
    tries = [
        client.post("/accounts/login/", {"login": f"no{n}", "password": "x"}).status_code for n in range(70)
    ]
    assert tries[-1] == 429
    assert Client().post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).status_code == 302


def test_the_link_that_classmates_came_in_by_works_past_the_addresss_limit(settings, ann, bob):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"room guess by address": "3 per minute"}
    ours, theirs = room_of(ann, admits_guests=True), room_of(bob, admits_guests=True)
    guest_in(ours, "Rose")
    for _ in range(3):
        Client().get("/r/AAAAAA/")
    assert [Client().get(room.get_absolute_url()).status_code for room in (ours, theirs)] == [200, 429]


def test_reviews_and_remarks_have_a_limit(settings, ann):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"review": "2 per minute"}
    client, game = client_of(ann), won_by(ann, "easy", mode="cpu").get_absolute_url()
    pages = ("review/", "replay/?coach", "review/", "replay/?coach", "replay/")
    assert [client.get(game + page).status_code for page in pages] == [200, 200, 429, 429, 200]


def test_an_upload_is_stored_without_its_padding(client):
    padding = "x" * 500_000
    padded = RECORD | {"note": padding, "players": [{"name": padding}, {"name": "B", "bio": padding}]}
    padded["events"] = [event | {"pad": padding, "by": padding} for event in RECORD["events"]]
    padded["events"][1]["pile"] = [[["é" * 40] * 50] * 2] * 2
    assert client.get(upload(client, padded)["Location"]).status_code == 200
    assert len(Upload.objects.get().text) < 600


def test_the_oldest_uploads_make_room(monkeypatch, clock):
    monkeypatch.setattr(uploads, "BYTES_A_BROWSER", 2 * uploads.SMALLEST_SHARE)
    monkeypatch.setattr(uploads, "BYTES_IN_ALL", 4 * uploads.SMALLEST_SHARE)
    one, pest, kept = Client(), Client(), []
    for client in (one, pest, pest, pest, pest, Client(), Client()):
        clock.skip(1)
        kept.append(upload(client)["Location"].split("/")[2])
        assert Upload.objects.filter(pk=kept[0]).exists() == (len(kept) < 7)
    assert set(Upload.objects.values_list("pk", flat=True)) == set(kept[3:])


def test_a_nameless_visitors_games_go_a_month_after_their_last_visit_in_one_clean_up(monkeypatch, clock):
    monkeypatch.setattr(cleanup, "BATCH", 2)
    gone, regular = Client(), Client()
    for client in [gone] * 5 + [regular]:
        play_out(Match.objects.get(pk=client.post("/play/multi-match/")["Location"].split("/")[2]))
    clock.skip(timedelta(days=20))
    regular.post("/play/multi-match/")
    clock.skip(timedelta(days=11))
    cleanup.clean_up()
    assert Match.objects.count() == len(regular.get("/history/").context["rows"]) == 2


def test_the_download_is_streamed_in_pieces(monkeypatch, ann):
    monkeypatch.setattr("games.present.export.GAMES_A_PIECE", 2)
    games = [won_by(ann, "easy", mode="cpu").pk for _ in range(5)]
    pieces = list(client_of(ann).get("/export/").streaming_content)
    assert len(pieces) == 5
    assert [game["id"] for game in json.loads(b"".join(pieces))["games"]] == games
