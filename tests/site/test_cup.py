"""The cup, by PARTY.md."""

import csv
import json
from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games.kinds.cup import draw, running
from games.kinds.cup.standings import standings_of
from games.lobby import merging, removals, rooms
from games.lobby.moderation import Ruling
from games.models import Cup, CupGame, CupScore, Match, Outage, Result, Room, StopReason
from games.play import ending
from games.play.change import locked_change
from games.stats import audit
from tests.guests import guest_in, user_of
from tests.site.presses import do
from tests.world import act, client_of, leave, now_at, play_out, player, room_of, table_of, words_of


def be_present(*but):
    User.objects.exclude(pk__in=[user.pk for user in but]).update(seen_at=timezone.now())


def cup_of(count, heats=3, **settings):
    people = [player() for _ in range(count)]
    room = room_of(*people, **settings)
    be_present()
    return running.start(room, people[0], heats), room, people


def rest(clock, *absent):
    clock.run(1)
    clock.skip(19)
    be_present(*absent)
    clock.run(1.5)


def finish_heat(cup, clock, *absent):
    for match in running.live_games(cup):
        play_out(match)
    rest(clock, *absent)


def seated(cup):
    return [sorted(seat.user_id for seat in now_at(m).seats if seat.user_id) for m in running.live_games(cup)]


def heat_with(hands, *seats, **position):
    """One table of a heat, in a set position."""
    match = table_of(*seats, hands=hands, mode="cup", **position)
    cup = Cup.objects.create(options={}, heats=3, heat=1, ended_at=timezone.now())
    CupGame.objects.create(match=match, cup=cup, heat=1, number=1)
    return match


def points_at(match):
    return list(CupScore.objects.filter(game=match.pk).order_by("seat").values_list("points", flat=True))


@pytest.mark.parametrize("count", [5, 6, 9, 13, 24, 49, 50])
def test_the_draw_is_even_prefers_new_mates_and_shares_out_the_cpus(count):
    earlier, dice = [], Random(count)
    for _ in range(3):
        tables = draw.tables_for(range(count), earlier, dice)
        sizes = [len(table) for table in tables]
        assert sorted(person for table in tables for person in table) == list(range(count))
        assert len(tables) == -(-count // 4) and max(sizes) - min(sizes) <= 1
        earlier += tables
    if count >= 24:
        assert (
            max(Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2)).values())
            == 1
        )
        assert max(Counter(p for table in earlier if len(table) < 4 for p in table).values(), default=1) == 1


@pytest.mark.parametrize(
    ("hands", "points"),
    [
        (["r1", "b2", "b3", "b4"], [4, 2, 1, 0]),
        (["r1", "b2", "g2", "b4"], [4, 1, 1, 0]),
        (["r1", "b0", "g0", "y0"], [4, 0, 0, 0]),
    ],
)
def test_a_point_for_each_seat_behind_and_one_for_going_out(ann, hands, points):
    match = heat_with(hands, ann, player(), player(), player())
    act(ann, match, "play", cards=["r1"])
    assert points_at(match) == points


def test_the_bell_scores_a_table_as_it_stands_with_no_winner(ann, bob):
    match = heat_with(["rD r9", "b2", "b3", "W"], ann, bob, "normal", "normal")
    act(ann, match, "play", cards=["rD"], last=True)
    stacked = now_at(match).state.hands
    ending.stop(match.pk, StopReason.BELL)
    assert (points_at(match), now_at(match).state.hands, Result.objects.count()) == ([1, 3], stacked, 0)


def test_someone_who_left_or_whose_seat_a_cpu_has_held_for_30_s_gets_nothing(ann, bob, cat, clock):
    match = heat_with(["b1", "b2", "b3", "b9"], ann, bob, cat, player())
    for seat, wait in ((0, 20), (1, 11)):
        with locked_change(match.pk) as change:
            change.set_away(change.table.seats[seat], True)
        clock.skip(wait)
    leave(cat, match)
    ending.stop(match.pk, StopReason.BELL)
    assert points_at(match) == [0, 2, 0, 0]
    assert audit.verify() == (1, [])


def test_a_whole_cup_with_a_latecomer_a_sleeper_and_a_removal(clock):
    cup, room, (host, sleeper, rude, *_) = cup_of(9, options={"stacking": True, "teams": True, "target": 500})
    assert running.start(room, host, 5) == cup
    assert [len(table) for table in seated(cup)] == [3, 3, 3]
    assert [(m.options, m.clock) for m in Match.objects.all()] == [({"stacking": True, "rounds": 1}, 15)] * 3
    rooms.join(room, late := player())
    assert client_of(late).get(room.get_absolute_url()).url == f"/r/{room.code}/cup/"
    assert "Waiting for 3 tables" in client_of(late).get(f"/r/{room.code}/cup/").text
    assert "cup is being played" in do(host, room, "stop-game").text

    User.objects.filter(pk=sleeper.pk).update(seen_at=timezone.now() - timedelta(minutes=5))
    finish_heat(cup, clock, sleeper)
    playing = {user_id for table in seated(cup) for user_id in table}
    assert late.pk in playing and sleeper.pk not in playing
    removals.kick(room, host, rude.pk)
    finish_heat(cup, clock)
    finish_heat(cup, clock)

    cup.refresh_from_db()
    before = [row.person for row in standings_of(cup)]
    assert rude not in before and seated(cup) == [sorted(person.pk for person in before[:4])]
    final = running.live_games(cup).get()
    assert (final.options["rounds"], final.seats.count()) == (3, 4)
    leave(before[0], final)
    play_out(final)
    clock.run(1)
    cup.refresh_from_db()
    after = standings_of(cup)
    assert cup.ended_at and [row.person for row in after[3:]] == [before[0], *before[4:]]
    assert [row.in_final for row in after[:3]] == sorted((row.in_final for row in after[:3]), reverse=True)
    assert audit.verify()[1] == []

    Room.objects.all().delete()
    page = client_of(None).get(cup.get_absolute_url())
    assert f"{after[0].person} wins the cup!" in words_of(page)
    assert rude not in [row.person for row in page.context["rows"]]
    assert client_of(None).get(f"{cup.get_absolute_url()}{final.pk}/").status_code == 200
    assert client_of(None).get(f"/cup/{'0' * 24}/{final.pk}/").status_code == 404


def test_the_bell_rings_after_six_minutes_that_the_site_was_up_and_a_heat_is_dealt_once(clock):
    cup, room, (host, *_) = cup_of(5)
    clock.skip(3600)
    Outage.objects.create(start=cup.stage_at + timedelta(seconds=10), end=timezone.now())
    clock.skip(349)
    running.carry_on()
    assert len(seated(cup)) == 2
    clock.skip(2)
    running.carry_on()
    assert set(Match.objects.values_list("stop_reason", flat=True)) == {"bell"}
    clock.skip(21)
    be_present()
    for _ in range(2):
        running.carry_on()
        running.ring_bell(room, host, 1)  # from a page that still shows the first
    assert (Match.objects.count(), len(seated(cup))) == (4, 2)


def test_only_the_host_pauses_and_calls_the_final_early(clock):
    cup, room, (host, other, *_) = cup_of(6, heats=7)
    for action in ("bell", "pause-cup", "call-final", "stop-cup"):
        do(other, room, action, heat=1)
    assert Cup.objects.values_list("heats", "paused", "resting", "ended_at").get() == (7, False, False, None)
    for action in ("pause-cup", "call-final", "bell"):
        do(host, room, action, heat=1)
    rest(clock)
    assert "has paused the cup" in client_of(other).get(f"/r/{room.code}/cup/").text
    do(host, room, "resume-cup")
    rest(clock)
    assert [len(table) for table in seated(cup)] == [4]


def test_with_one_finalist_the_standings_decide(clock):
    cup, room, (host, *others) = cup_of(5)
    running.call_final(room, host)
    User.objects.exclude(pk=host.pk).update(seen_at=timezone.now() - timedelta(minutes=5))
    finish_heat(cup, clock, *others)
    assert Cup.objects.get().ended_at and Match.objects.count() == 2


def test_it_needs_five_who_are_there(ann):
    room = room_of(ann, *(player() for _ in range(4)))
    assert "needs five people" in do(ann, room, "cup").text
    assert 'data-action="cup"' in client_of(ann).get(room.get_absolute_url()).text


def test_a_void_corrects_it_verify_checks_it_and_the_admin_stops_it(clock):
    cup, *_ = cup_of(8)
    finish_heat(cup, clock)
    admin = player(is_staff=True, is_superuser=True)
    Ruling(admin, "Peeking").void_game(Match.objects.ended().first())
    assert len(standings_of(cup)) == 4
    CupScore.objects.filter(went_out=True).update(points=9)
    assert [line.split(",")[0] for line in audit.verify()[1]] == [str(cup)] * 2
    asked = {"action": "stop_cup", "_selected_action": cup.pk, "confirmed": 1, "reason": "Fire drill"}
    assert client_of(admin).post("/admin/games/cup/", asked, follow=True).status_code == 200
    assert Cup.objects.get().stopped and not Match.objects.unfinished().exists()


def test_a_guest_keeps_their_points_on_signing_in_and_names_stay_text_in_the_csv(clock, ann, bob):
    room = room_of(ann, player(), player(), admits_guests=True)
    guest, _ = user_of(guest_in(room, "Rose")), guest_in(room, "=1+1")
    be_present()
    cup = running.start(room, ann, 3)
    finish_heat(cup, clock)
    before = {row.person: (row.place, row.points) for row in standings_of(cup)}
    merging.into_account(guest, bob)
    assert {row.person: (row.place, row.points) for row in standings_of(cup)}[bob] == before[guest]
    text = client_of(None).get(f"{cup.get_absolute_url()}results.csv").content.decode("utf-8-sig")
    assert {"'=1+1", "Bob"} < {line[1] for line in csv.reader(text.splitlines())}


def test_the_screen_shows_every_table_and_no_hand(client):
    cup, _, people = cup_of(50, screen_token="A" * 14)
    page = client.get(f"/screen/{'A' * 14}/")
    assert len(seated(cup)) == page.text.count('id="small-') == 13
    assert all(str(person) in page.text for person in people) and "data-card" not in page.text


def test_those_removed_after_leaving_or_suspended_stay_out_when_the_room_closes():
    cup, room, (host, gone, rude, *_) = cup_of(6)
    running.ring_bell(room, host, 1)
    rooms.leave(room, gone)
    assert "kick-leaver" in client_of(host).get(f"/r/{room.code}/cup/").text
    do(host, room, "kick", user=gone.pk)
    Ruling(player(is_superuser=True), "Rude").suspend(rude, FOR_GOOD)
    rooms.close(room)
    running.carry_on()
    page = client_of(None).get(cup.get_absolute_url())
    assert (len(page.context["rows"]), str(gone) in page.text, str(rude) in page.text) == (4, False, False)
    exported = json.loads(b"".join(client_of(gone).get(reverse("export")).streaming_content))
    assert exported["games"][0]["cup"].items() >= {"heat": 1, "struck": True}.items()


def test_after_everyone_was_cut_off_the_rest_runs_from_the_first_return(clock):
    cup, room, (host, *others) = cup_of(5)
    running.ring_bell(room, host, 1)
    clock.run(120)
    be_present(*others)
    clock.run(5)
    assert seated(cup) == []
    be_present()
    clock.run(16)
    assert sum(map(len, seated(cup))) == 5
