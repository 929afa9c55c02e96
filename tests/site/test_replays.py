import json
from random import Random

import pytest

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import play_game
from games.kinds.cpu.games import against_cpus
from games.models import Result
from games.replay.frames import replay_of
from games.rules.record import MAX_BYTES, parse
from tests.records import CASES, position, rainbow_record, state_of
from tests.site.presses import upload_file
from tests.world import PARTIAL, client_of, entrants, now_at, play_out, race_of, won_by, words_of

RECORD = rainbow_record(position("r5 g5 W", "b1 b2"), {"type": "play", "seat": 0, "cards": ["r5", "g5"]})


def test_a_downloaded_record_folds_to_the_live_state(ann):
    match = play_out(against_cpus(*entrants([ann]), RAINBOW, {"rounds": 2}, ["easy", "hard"]))
    assert state_of(client_of(ann).get(f"/g/{match.pk}/record/").json()) == now_at(match).state


def test_a_replay_shows_one_seat_or_all_hands(ann, bob):
    path, client = f"/g/{won_by(ann, bob).pk}/replay/?at=1", client_of(ann)

    def cards(query):
        text = client.get(path + query, headers=PARTIAL).text
        return {name for name in ("red 1", "blue 2") if f'aria-label="{name}"' in text}

    assert (cards(""), cards("&seat=1"), cards("&hands=all")) == ({"red 1"}, {"blue 2"}, {"red 1", "blue 2"})


def test_a_multi_match_replay_jumps_to_a_round_and_ends_with_luck_and_skill(ann):
    path = f"/g/{play_out(race_of(ann, 'normal')).pk}/replay/"
    assert client_of(ann).get(f"{path}?round=3").text.count(">Round 3<") == 1
    assert "Betting skill" in client_of(ann).get(f"{path}?at=99999").text


def test_a_replay_is_private_until_a_player_shares_it(ann, bob, client):
    path = won_by(ann, bob).get_absolute_url()
    for shared, status in (("on", 200), ("", 404)):
        client_of(bob).post(f"{path}share/", {"shared": shared})
        assert client.get(f"{path}replay/").status_code == status


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_upload_opens_however_it_was_saved_and_touches_no_stats(ann, encoding):
    data = json.dumps(RECORD, indent="\t").replace("\n", "\r\n").encode(encoding)
    assert 'data-card="g5"' in upload_file(client_of(ann), data).text
    assert not Result.objects.exists()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (json.dumps(RECORD).replace('"seat": 0', '"seat": 1').encode(), "Event 1: It is not your turn"),
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "nested more than 32"),
        (b" " * (MAX_BYTES + 1), "larger than 4 MB"),
    ],
    ids=["illegal", "broken", "deep", "large"],
)
def test_a_bad_upload_names_its_cause(client, data, reason):
    response = upload_file(client, data)
    assert response.status_code == 400
    assert reason in words_of(response)


@pytest.mark.parametrize("name", ["rainbow", "multi-match"])
def test_every_worked_example_can_be_watched(client, settings, name):
    settings.RATE_LIMITS = settings.RATE_LIMITS | dict.fromkeys(
        ("upload", "upload by address"), "1000 per minute"
    )
    for case in map(json.loads, (CASES / f"{name}.jsonl").read_text().splitlines()):
        response = upload_file(client, json.dumps(case["record"]).encode())
        assert response.status_code == (400 if "event" in case["expect"] else 200), case["name"]
        for path, _ in response.redirect_chain:
            assert client.get(f"{path}?at=99999&coach&hands=all", headers=PARTIAL).status_code == 200
            assert client.get(f"{path}?at=99999&hands=all", headers=PARTIAL).status_code == 200


@pytest.mark.parametrize("game", ["rainbow", "multi-match"])
@pytest.mark.parametrize("events", [[], [{"type": "stop", "reason": "<b>"}], [{"type": "seat", "seat": 0}]])
def test_a_record_with_no_moves_and_odd_names_opens(client, game, events):
    players = [{"name": "\ud800\0"}, {"name": "", "cpu": "<b>"}]
    response = upload_file(
        client, json.dumps({"format": 1, "game": game, "players": players, "events": events}).encode()
    )
    assert response.status_code == 200


def test_the_coach_lists_a_forgotten_last_and_a_missed_way_out():
    one_of_two = rainbow_record(position("r5 g5", "b1 b2"), {"type": "play", "seat": 0, "cards": ["r5"]})
    forgot, missed = replay_of(parse(json.dumps(one_of_two))).remarks(0)
    assert (forgot.frame, forgot.detail.better, missed.detail.better["cards"]) == (1, None, ["r5", "g5"])


def test_the_coach_has_nothing_to_say_about_hards_own_play():
    record, _ = play_game(RAINBOW, RECORD["rules"], ["hard", "easy"], Random(3))
    assert not list(replay_of(record).remarks(0))
    assert list(replay_of(record).remarks(1))
