"""A result belongs to whoever earned it."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import lifecycle
from games.kinds.room import starting
from games.lobby import removals, rooms, screens
from games.models import Result
from games.play.change import locked_change
from games.stats import audit
from games.stats.tally import tally_of
from tests.guests import guest_in, user_of
from tests.world import client_of, play_out, player, room_of, send, table_of, won_by, words_of


def about_to_win(winner, other, **facts):
    room = room_of(other, winner)
    screens.open_for(room, other)
    return room, table_of(winner, other, hands=["r1", "b2"], room=room, **facts)


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_the_cpu_that_plays_on_wins_under_its_own_name(ann, bob, how):
    room, match = about_to_win(bob, ann)
    client_of(bob).get(table := match.get_absolute_url())
    rooms.leave(room, bob) if how == "leaves" else removals.kick(room, ann, bob.pk)
    host = client_of(ann)
    assert [seat.name for seat in host.get(table).context["scene"].seats] == ["Pip (CPU)", "Ann"]
    assert 'aria-label="Report Bob"' in host.get(table).text
    play_out(match)
    record = SimpleUploadedFile("game.json", json.dumps(host.get(f"{table}record/").json()).encode())
    uploaded = host.post("/replays/upload/", {"record": record})["Location"]
    for path in (table, f"/screen/{room.screen_token}/", f"{table}replay/?at=99", f"{uploaded}?at=99"):
        said = words_of(host.get(path))
        assert "Pip (CPU) won" in said and "Bob won" not in said
    assert "You w" not in words_of(client_of(bob).get(table))
    assert "No result" in client_of(bob).get("/history/").text
    assert [(row.person, row.wins) for row in tally_of(room)] == [(ann, 0)]
    assert audit.verify()[1] == []


def test_someone_who_was_away_or_came_back_keeps_their_result(ann, bob, cat):
    _, match = about_to_win(bob, ann)
    with locked_change(match.pk) as change:
        change.set_away(change.table.seats[0], True)
    play_out(match)
    room, match = about_to_win(cat, ann)
    rooms.leave(room, cat)
    send(cat, match, do="back")
    play_out(match)
    assert {result.user for result in Result.objects.filter(won=True, points=2)} == {bob, cat}


def test_deserting_a_rated_game_together_still_counts(ann, bob, clock):
    match = table_of(ann, bob, hands=["r1", "b2"], mode="random")
    for user in (ann, bob):
        client_of(user).post(f"/g/{match.pk}/leave/")
    clock.run(601)
    assert [result.won for result in match.results.all()] == [False, False]
    assert "Bob" in words_of(client_of(ann).get(match.get_absolute_url()))


def test_each_seat_that_is_left_has_its_own_robot(ann, bob, cat):
    match = table_of(ann, "easy", bob, cat, hands=["r1", "b2", "g3", "y4"])
    names = []
    for user in (cat, bob):
        client_of(user).post(f"/g/{match.pk}/leave/")
        names.append(
            [seat.name for seat in client_of(ann).get(match.get_absolute_url()).context["scene"].seats]
        )
    assert names[0][3] == names[1][3] and len(set(names[1])) == 4


def test_a_deleted_player_stays_in_the_tally(ann, bob):
    play_out(about_to_win(bob, ann)[1])
    room = Result.objects.first().match.room
    lifecycle.delete_account(bob)
    assert [(str(row.person), row.wins) for row in tally_of(room)] == [("Anonymous", 1), ("Ann", 0)]


def test_a_guest_who_returns_in_another_browser_keeps_their_row(ann):
    room = room_of(ann, admits_guests=True, seats=2, options={"rounds": 1})
    first = user_of(guest_in(room, "Rose"))
    play_out(starting.start(room, ann))
    rooms.leave(room, first)
    second = user_of(guest_in(room, "rose"))
    play_out(starting.start(room, ann))
    rooms.leave(room, second)
    rooms.join(room, first)
    play_out(starting.start(room, ann))
    assert {row.person: row.games for row in tally_of(room)} == {ann: 3, first: 3}


def test_a_winning_partner_is_not_told_that_their_points_do_not_count(ann):
    match = won_by(ann, player(), player(), player(), mode="room", options={"teams": True, "rounds": 1})
    said = words_of(client_of(ann).get(match.get_absolute_url()))
    assert "partner, holding" in said and "not counted" not in said
