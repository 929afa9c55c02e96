"""Grades on the site, and practising slips."""

import json
import re

import pytest

from accounts import lifecycle
from games import tasks
from games.bots.rainbow import grading
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.lobby import merging
from games.lobby.moderation import Ruling
from games.models import Grade, Seat, Slip
from games.present import tables
from games.present.scene import live_scene
from games.replay import practice
from games.rules.record import parse
from games.rules.seal import seal_of
from tests.guests import user_of
from tests.site.presses import press
from tests.world import PARTIAL, client_of, now_at, play_out, player, race_of, started, won_by, words_of


def sloppy_game(*seats, mode="cpu", seed="a"):
    return play_out(started(RAINBOW, mode, RANKED, seats, seal=seal_of(seed * 64)), level="random")


def grade_on(response):
    return re.findall(r'data-grade="(\d*)"', response.text)


def test_the_ending_shows_the_stored_grade_which_the_record_gives_too(ann):
    match, client = sloppy_game(ann, "normal"), client_of(ann)
    table = now_at(match)
    assert f"/g/{match.pk}/grade/" in tables.draw(live_scene(table, table.seats[0]))
    assert not Grade.objects.exists(), "neither the last move nor its push works it out"
    part, grade = client.get(f"/g/{match.pk}/grade/", headers=PARTIAL), Grade.objects.get()
    assert grade.coach == grading.version()
    assert "luck" in words_of(part)
    from_record = RAINBOW.assess(parse(client.get(f"/g/{match.pk}/record/").content), 0).figure
    assert grade_on(part) == grade_on(client.get(match.get_absolute_url())) == [str(from_record)]
    Grade.objects.update(figure=99, coach="older")
    assert grade_on(client.get(f"/g/{match.pk}/review/")) == ["99"], "a later coach leaves it as it was"


def test_a_hinted_or_short_game_says_why_it_has_none(ann):
    hinted, short, client = sloppy_game(ann, "normal"), won_by(ann, "easy", mode="cpu"), client_of(ann)
    Seat.objects.filter(match=hinted, user=ann).update(hint_at_prompt=3)
    assert "a hint was taken" in words_of(client.get(hinted.get_absolute_url()))
    assert "too few real choices" in words_of(client.get(short.get_absolute_url()))
    assert RAINBOW.assess(parse(client.get(f"/g/{hinted.pk}/record/").content), 0).figure is None


def test_nobody_sees_another_players_grade(ann, bob):
    match = sloppy_game(ann, bob, mode="room")
    tasks.grade()
    Grade.objects.filter(seat__user=ann).update(figure=3)
    client = client_of(bob)
    for path in ("/g/{}/", "/g/{}/grade/", "/g/{}/review/?seat=0", "/g/{}/replay/?seat=0"):
        assert "3" not in grade_on(client.get(path.format(match.pk)))
    assert "data-progress" not in client.get(ann.get_absolute_url()).text
    assert client.get(f"/practice/{practice.slips_of(ann.pk)[0].pk}/").status_code == 404


def test_the_worker_grades_people_once_and_no_cpu(ann):
    sloppy_game(ann, "normal")
    for _ in range(2):
        tasks.grade()
    assert [grade.seat.user for grade in Grade.objects.all()] == [ann]


def test_the_profile_charts_both_games_and_names_the_costliest_slip(ann):
    first, _second = (sloppy_game(ann, "normal", seed=seed) for seed in "ab")
    play_out(race_of(ann, "normal"))
    page = client_of(ann).get(ann.get_absolute_url())
    assert re.findall(r'data-progress="([\w-]+)"', page.text) == ["rainbow", "multi-match"]
    assert all(f"{level.title()}: {mark}" in words_of(page) for level, mark in grading.MARKS.items())
    assert "last 2 games" in words_of(page)
    assert re.search("data-slip>([^<]+)", page.text)[1] in grading.SLIPS.values()
    Ruling(player(is_superuser=True), "why").void_game(first)
    assert "last 2 games" not in words_of(client_of(ann).get(ann.get_absolute_url()))


def test_the_daily_result_and_its_line_lead_with_the_grade(client):
    match = play_out(press(client))
    page = client.get("/daily/")
    assert page.text.index("data-grade") < page.text.index("data-daily-score")
    assert f"grade {grade_on(page)[0]}, score" in page.text
    assert len(grade_on(client.get(match.get_absolute_url()))) == 1


def answer(client, is_right):
    address = client.get("/practice/")["Location"]
    slip = Slip.objects.get(pk=address.split("/")[2])
    position = practice.position_of(slip)
    move = next(n for n in range(len(position.choices)) if (n in position.accepted) == is_right)
    assert "The coach would" not in client.get(address).text
    client.post(address, {"move": move})
    return slip, client.post(address, {"move": move}, follow=True)


def test_a_missed_slip_comes_back_later_and_a_solved_one_does_not(ann, clock):
    for seed in "abc":
        sloppy_game(ann, "normal", seed=seed)
    client = client_of(ann)
    missed, page = answer(client, is_right=False)
    assert re.search(r"Not this time.*The coach would.*cost about \d+ percentage", words_of(page))
    assert Slip.objects.get(pk=missed.pk).misses == 1, "a second press is no second miss"
    solved, page = answer(client, is_right=True)
    assert solved != missed
    assert "Well found" in words_of(page)
    clock.skip(601)
    assert answer(client, is_right=True)[0] == missed
    assert practice.next_slip(ann.pk) not in (missed, solved)
    assert "all for this sitting" in words_of(client.get("/practice/?n=6"))


@pytest.mark.parametrize("move", ["999", "-1", "x", ""])
def test_an_answer_that_is_no_move_changes_nothing(ann, move):
    sloppy_game(ann, "normal")
    client = client_of(ann)
    assert client.post(client.get("/practice/")["Location"], {"move": move}).status_code in (200, 404)
    assert not Slip.objects.exclude(misses=0, due_at__isnull=False).exists()


def test_a_visitor_has_nothing_to_practise(client):
    assert "nothing to practise" in words_of(client.get("/practice/"))


def test_grades_follow_a_guest_are_exported_and_are_erased(client, ann):
    match = play_out(press(client, "/play/rainbow/"), level="random")
    shown = grade_on(client.get(match.get_absolute_url()))
    merging.into_account(user_of(client), ann)
    (game,) = json.loads(b"".join(client_of(ann).get("/export/").streaming_content))["games"]
    assert [f"{game['grade']['figure']:.0f}"] == shown
    lifecycle.delete_account(ann)
    tasks.grade()
    assert not Grade.objects.exists()
