"""The table, the replay, History, an upload and the data download tell one result."""

import json
import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.models import Board, Match, Result, Standing, StopReason
from games.play import ending
from games.play.change import locked_change
from games.rules.protocol import Score, places_by
from games.stats import audit
from games.stats.outcome import Facts, Mark, SeatFacts, outcome_of
from tests.records import position, rainbow_record
from tests.site.presses import upload_file
from tests.world import act, client_of, leave, play_out, player, race_of, table_of, won_by, words_of


def headline(response):
    return strip_tags(re.search(r'<h2 id="ending[^>]*>(.*?)</h2>', response.text)[1]).strip()


def pages(user, match):
    client, path = client_of(user), match.get_absolute_url()
    return [client.get(url) for url in (path, f"{path}replay/?at=99999", "/history/")]


def uploaded_ending(user, match):
    client = client_of(user)
    path = upload_file(client, client.get(f"/g/{match.pk}/record/").content).redirect_chain[-1][0]
    return client.get(f"{path}?at=99999")


def export_of(user):
    return client_of(user).get(reverse("export")).getvalue()


def go_out(match):
    with locked_change(match.pk) as change:
        change.move(0, {"type": "play", "cards": ["r1"]}, 1)


def test_any_number_of_seats_can_share_a_place():
    totals = (9, 9, 50, 3, 3, 0)
    seats = tuple(SeatFacts(away=number == 2) for number in range(6))
    finishes = outcome_of(Score(1, totals, totals, (2,), places_by(totals)), Facts(seats, rated=True))
    assert [finish.place for finish in finishes] == [1, 1, 6, 3, 3, 5]
    assert [finish.won for finish in finishes] == [True, True, False, False, False, False]
    assert finishes[2].mark is Mark.FORFEIT


def test_the_one_who_stayed_wins_everywhere(ann):
    leavers = [player() for _ in range(3)]
    match = table_of(*leavers, ann, hands=["r1", "b2", "g3", "y4"], mode="random")
    for leaver in leavers:
        leave(leaver, match)
    go_out(match)
    table, replay, history = pages(ann, match)
    assert headline(table) == "You win!"
    assert headline(replay) == headline(uploaded_ending(ann, match)) == f"{ann} won"
    assert "outcome won" in history.text
    assert replay.text.count("forfeited") == 3
    assert "<span>Rating</span>" in table.text
    assert "<span>Rating</span>" in replay.text
    assert "so you came last" in pages(leavers[0], match)[2].text
    assert audit.verify()[1] == []


def test_a_replay_shows_a_cpu_only_while_it_held_the_seat(client):
    moves = [
        {"type": "play", "seat": 0, "cards": ["r5"]},
        {"type": "seat", "seat": 1, "holder": "cpu"},
        {"type": "play", "seat": 1, "cards": ["r1"]},
        {"type": "seat", "seat": 1, "holder": "player"},
    ]
    record = rainbow_record(position("r5 g5 g6", "r1 b2 b3"), *moves)
    path = upload_file(client, json.dumps(record).encode()).redirect_chain[-1][0]
    assert ["CPU playing" in client.get(f"{path}?step={n}").text for n in range(3)] == [False, True, False]


def test_a_shared_win_names_the_others(ann, bob):
    cat = player()
    match = table_of(cat, ann, bob, hands=["r1", "b2", "g3"], mode="random")
    leave(cat, match)
    go_out(match)
    table, replay, _ = pages(ann, match)
    assert headline(table) == f"You share the win with {bob}!"
    assert headline(replay) == f"{ann}, {bob} share the win"


def test_someone_who_never_came_neither_wins_nor_loses(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b2"])
    match.seats.filter(user=ann).update(arrived=False)
    go_out(match)
    table, replay, history = pages(ann, match)
    for page in (table, replay, uploaded_ending(ann, match)):
        assert headline(page) == "CPU won"
        assert f"{ann} never came" in page.text
    assert "neither a win nor a loss" in history.text
    assert not Result.objects.filter(user=ann).exists()


def test_a_void_game_tells_its_players_why_and_outsiders_only_that(ann, bob, client):
    match = won_by(ann, bob)
    Match.objects.update(voided=True, void_note="<b>collusion", shared=True)
    Result.objects.all().delete()
    assert all("&lt;b&gt;collusion" in page.text for page in pages(bob, match))
    assert json.loads(export_of(bob))["games"][0]["void_notes"] == ["<b>collusion"]
    for page in (client.get(f"/g/{match.pk}/replay/?at=99"), uploaded_ending(None, match)):
        assert headline(page) == "This game is void."
        assert "collusion" not in page.text


def test_only_the_player_whose_result_is_void_learns_why(ann, bob):
    match = won_by(ann, bob)
    match.seats.filter(user=ann).update(voided=True, void_note="a second account")
    Result.objects.filter(user=ann).delete()
    assert all("a second account" in page.text for page in pages(ann, match))
    assert not any("a second account" in page.text for page in pages(bob, match))
    assert b"a second account" not in export_of(bob)
    assert headline(pages(bob, match)[0]) == "The win is void."


def test_the_reasons_for_a_removal_and_a_stop_outlast_the_game(ann, bob, client):
    match = table_of(ann, bob, hands=["r1", "b2"])
    ending.remove_player(match.pk, bob.pk, "insults")
    ending.stop(match.pk, StopReason.MODERATOR, "a spoilt game")
    Match.objects.update(shared=True)
    assert all("insults" in page.text and "a spoilt game" in page.text for page in pages(bob, match))
    assert all("insults" not in page.text and "a spoilt game" in page.text for page in pages(ann, match))
    outside = client.get(f"/g/{match.pk}/replay/?at=99&seat=1").text
    assert "insults" not in outside
    assert "a spoilt game" not in outside


def test_duel_figures_say_whose_they_are(ann, bob):
    match = play_out(race_of(ann, bob, mode="room", duel=True))
    table, replay, _ = pages(bob, match)
    assert "’s figures" not in table.text
    assert f"{bob}’s figures" in replay.text


def test_the_download_gives_pace_as_shown_and_why_a_name_was_reset(db):
    user = player(nickname_reset_reason="rude")
    Standing.objects.create(user=user, board=Board.PACE, period="all", score=-687, games=10)
    data = json.loads(export_of(user))
    assert (data["leaderboards"][0]["score"], data["account"]["nickname_reset_reason"]) == (68.7, "rude")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_uploaded_data_download_is_named(ann, client, encoding):
    assert "an account’s data" in upload_file(client, export_of(ann).decode().encode(encoding)).text


def test_a_record_may_end_on_a_winning_draw_two(client):
    record = rainbow_record(position("rD", "b1 b2"), {"type": "play", "seat": 0, "cards": ["rD"]})
    path = upload_file(client, json.dumps(record).encode()).redirect_chain[-1][0]
    assert "went out. The record ends" in client.get(f"{path}?at=9").text


def test_a_shared_link_keeps_the_move_and_the_seat_and_previews_no_name(ann, client):
    match = table_of("easy", ann, hands=["b1 b2", "r1"], turn=1, mode="cpu")
    act(ann, match, "play", cards=["r1"])
    path = f"/g/{match.pk}/replay/"
    assert "Come and watch" not in client.get(path).text
    shared = client_of(ann).post(f"/g/{match.pk}/share/?at=2&seat=1", {"shared": "on"}, follow=True)
    assert f'{path}?at=2&amp;seat=1" readonly' in shared.text
    outside = client.get(path)
    assert outside.context["seat"] == 1
    head = outside.text.split("</head>")[0]
    assert "Come and watch" in head
    assert str(ann) not in head


def test_history_names_the_cpu_that_played_on_for_someone_who_left(ann, bob):
    leave(bob, match := table_of(ann, bob, hands=["r1 r2", "b1 b2"]))
    play_out(match)
    assert "(CPU), for Bob" in words_of(client_of(ann).get("/history/"))
