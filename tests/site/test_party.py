"""Multi-Match Party in a room."""

import json
import time

import pytest

from games.kinds.room import starting
from games.lobby import rooms
from games.models import Match, Plan, Result
from games.play import moves, timers
from games.play.change import locked_change
from games.rules.protocol import Stale
from games.stats import audit
from games.stats.tally import tally_of
from tests.site.presses import do, upload
from tests.world import client_of, now_at, player, room_of, send, words_of

PARTY = "multi-match-party"


def party_of(*people):
    do(people[0], room := room_of(*people), "party")
    match = Match.objects.get(room=room)
    for person in people:
        moves.arrive(now_at(match), person.pk)
    return match


def turn(match, boxes=1):
    with locked_change(match.pk) as change:
        for _ in range(boxes):
            change.advance()
    return change.table


def play_out(match, bettors):
    """Half of them back each side, so that someone gains."""
    with locked_change(match.pk) as change:
        while (table := change.table).waiting:
            change.advance()
            for n, person in enumerate(bettors if len(table.state.boxes) == 1 else ()):
                change.move(table.seat_of(person.pk).number, {"type": "bet", "side": n % 2}, table.prompt)
    return change.table


def test_more_than_two_who_choose_multi_match_get_a_party_and_the_duel_remains(ann, bob, cat):
    def planned():
        return Plan.objects.values_list("game", "seats").get()

    room = room_of(ann, bob)
    do(ann, room, "configure", game="multi-match", fields_of="rainbow")
    assert planned() == ("multi-match", 2)
    rooms.join(room, cat)
    assert planned() == (PARTY, 3)
    do(ann, room, "configure", game="multi-match", fields_of="multi-match", clock=30, pair_only="on")
    assert planned() == ("multi-match", 2)
    do(ann, room, "start", game="multi-match", fields_of="multi-match", clock=30)
    assert (Match.objects.get().game, Match.objects.get().seats.filter(cpu="").count()) == (PARTY, 3)


def test_it_needs_two_people_and_cannot_be_played_against_cpus(ann, client):
    assert "needs two people" in do(ann, room_of(ann), "party").text
    assert client.post(f"/play/{PARTY}/").status_code == 404
    assert not Match.objects.exists()


def test_fifty_bets_from_one_table_in_hand_are_all_stored_at_their_price():
    people = [player() for _ in range(50)]
    match = party_of(*people)
    seen, pressed_at = turn(match, 2), time.time()
    turn(match)
    with locked_change(match.pk) as change:
        change.table.prompt_at = (pressed_at := pressed_at - 5) - 0.1  # they have queued for five seconds
    for person in people[1:]:
        moves.act_on(seen, person.pk, {"type": "bet", "side": 1}, seen.prompt, "a", pressed_at)
    assert [bet.factor for bet in now_at(match).state.bets] == [5] * 49
    with pytest.raises(Stale, match="Too late for ×5"):
        moves.act_on(seen, people[0].pk, {"type": "bet", "side": 1}, seen.prompt, "a", time.time())


def test_rounds_start_by_themselves_and_nobody_bets_for_someone_who_left(ann, bob, cat, clock):
    match = party_of(ann, bob, cat)
    assert "Which side will be better?" in words_of(client_of(bob).get(match.get_absolute_url()))
    client_of(cat).post(f"/g/{match.pk}/leave/")
    clock.run(10.5)
    assert "You backed B at ×5" in send(bob, match, do="bet-1").text
    assert "one bet a round" in send(bob, match, do="bet-0").text
    for _ in range(8):
        clock.run(1.3)
        timers.wake(match.pk, now_at(match).prompt)
    assert [bet.seat for bet in now_at(match).state.last_round.bets] == [now_at(match).seat_of(bob.pk).number]
    assert "CPU" not in words_of(client_of(cat).get(match.get_absolute_url()))


def test_it_is_tallied_replayed_exported_and_on_no_board():
    host, *others = people = [player() for _ in range(13)]
    match = party_of(*people)
    for gone in others[1:]:
        client_of(gone).post(f"/g/{match.pk}/leave/")
    table, client = play_out(match, people[:2]), client_of(host)
    winners = {table.seats[seat].user_id for seat in table.state.winners}
    assert {row.person.pk for row in tally_of(match.room) if row.wins} == winners
    assert list(Result.objects.values_list("board", flat=True)) == ["", ""]
    for path in (
        f"/g/{match.pk}/",
        f"/g/{match.pk}/replay/?at=9999",
        f"/g/{match.pk}/replay/?at=4",
        "/history/",
    ):
        page = client.get(path)
        assert (page.status_code, "(CPU)" in page.text) == (200, False)
    record = json.loads(client.get(f"/g/{match.pk}/record/").text)
    assert (record["format"], record["game"], record["rules"]) == (2, PARTY, {})
    assert upload(client, record).status_code == 200
    assert audit.verify() == (1, [])
    assert starting.start(match.room, host).game == PARTY


def test_nobody_wins_on_zero(ann, bob):
    play_out(match := party_of(ann, bob), [])
    page = client_of(ann).get(match.get_absolute_url())
    assert "nobody wins" in page.text and 'class="podium"' not in page.text
    assert list(Result.objects.values_list("won", flat=True)) == [False, False]
