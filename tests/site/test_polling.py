"""The table over HTTP, for a page with no socket."""

import json

import pytest
from django.db import OperationalError

from accounts import friends
from games.kinds.room import starting
from games.present import move_form
from tests.world import PARTIAL, act, client_of, now_at, play_out, race_of, room_of, send, table_of

PART = {"HX-Request": "true"}
HANDS = ["r1 r2 r3", "r4 r5 r6"]


def test_a_poll_is_empty_until_a_change_and_counts_as_playing(ann, bob):
    match = table_of(ann, bob, hands=HANDS)
    client, revision = client_of(ann), now_at(match).revision
    polls = [client.get(match.get_absolute_url(), {"revision": revision - n}, headers=PART) for n in (0, 1)]
    assert [poll.status_code for poll in polls] == [204, 200]
    ann.refresh_from_db()
    assert ann.seen_at
    assert ann.presence == "playing"


def test_a_poll_leads_only_to_a_game_that_started_after_the_page_opened(ann, bob):
    room = room_of(ann, bob, options={"rounds": 1})
    ended = play_out(starting.start(room, ann))
    live, client, path = starting.start(room, ann), client_of(bob), ended.get_absolute_url()
    assert client.get(path, {"latest": ended.pk}, headers=PART)["HX-Redirect"] == room.get_absolute_url()
    assert f"?latest={live.pk}" in client.get(path).text
    assert "HX-Redirect" not in client.get(path, {"latest": live.pk}, headers=PART)


def test_a_second_copy_of_a_move_gets_the_table_but_a_wrong_move_is_refused(ann, bob):
    match = table_of(ann, bob, hands=HANDS)
    client, table, path = client_of(ann), now_at(match), f"/g/{match.pk}/move/"
    moves = [
        {"cards": "b9", "move_id": "a"},
        *[{"cards": "r1", "move_id": "b"}] * 2,
        {"cards": "r1", "move_id": "c"},
    ]
    answers = [
        client.post(path, {"do": "play", "prompt": table.prompt} | move, headers=PART) for move in moves
    ]
    assert [answer.status_code for answer in answers] == [409, 200, 200, 409]
    assert 'data-last-move="b"' in answers[2].text
    assert now_at(match).version == 2


def test_a_move_that_crossed_anothers_is_told_who_was_quicker(ann, bob, cat):
    match = table_of(ann, bob, cat, hands=["r1 g2", "r3 g4", "r1 g5"], options={"jump_in": True, "rounds": 1})
    act(ann, match, "play", cards=["r1"])
    seen = now_at(match).prompt
    assert send(cat, match, jump="r1", move_id="a").status_code == 200
    late = send(bob, match, do="play", cards="r3", prompt=seen, move_id="a")
    assert (late.status_code, late.text) == (409, "Cat was quicker.")


def test_the_copy_of_a_games_last_move_is_known_too(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b1"])
    answers = [send(ann, match, do="play", cards="r1", prompt=1, move_id="last") for _ in range(2)]
    assert ["You win!" in answer.text for answer in answers] == [True, True]


@pytest.mark.parametrize(("saved", "status"), [(True, 200), (False, 409)])
def test_a_bet_is_called_late_only_if_it_was_not_saved(ann, saved, status):
    match = race_of(ann, "normal", relaxed=True)
    for move in ("start", "reveal"):
        act(ann, match, move)
    seen = now_at(match)
    bet = {"do": "multiply", "prompt": seen.prompt, "move_id": "bet"}
    if saved:
        send(ann, match, **bet)
    for _ in range(3):
        act(ann, match, "reveal")
    assert client_of(ann).post(f"/g/{match.pk}/move/", bet, headers=PART).status_code == status


def test_a_lost_database_claims_nothing_about_the_move(ann, bob, monkeypatch):
    def fail(*args):
        raise OperationalError

    match = table_of(ann, bob, hands=HANDS)
    monkeypatch.setattr(move_form, "submit", fail)
    answer = client_of(ann).post(f"/g/{match.pk}/move/", {"do": "draw"}, headers=PART)
    assert (answer.status_code, answer["Content-Type"]) == (503, "text/plain; charset=utf-8")
    assert "whether that one was saved" in answer.text


def test_a_poll_brings_recent_reactions_but_not_those_of_someone_blocked(ann, bob, cat, clock):
    match = table_of(ann, bob, cat, hands=["r1", "b1", "g1"])
    friends.block(cat, ann)
    send(ann, match, react="hello")

    def heard(user):
        answer = client_of(user).get(match.get_absolute_url(), headers=PARTIAL)
        return [(each["seat"], each["reaction"]) for each in json.loads(answer.get("Reactions", "[]"))]

    assert (heard(bob), heard(cat)) == ([(0, "hello")], [])
    clock.skip(5)
    assert heard(bob) == []
