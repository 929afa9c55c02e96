import re

import pytest
from playwright.sync_api import expect

from games.bots.rainbow.entry import RAINBOW
from games.kinds.cpu.games import against_cpus
from games.models import Match
from scripts.harness.browser import control
from tests.world import act, entrants, play_out, player, table_of

FRAMES = re.compile(r"\?step=")


@pytest.fixture
def game(site):
    ann = player()
    match = play_out(against_cpus(*entrants([ann]), RAINBOW, {"rounds": 2}, ["easy"]))
    return ann, match, f"/g/{match.pk}/replay/"


def at_step(page, step):
    expect(page.locator("#permalink")).to_have_text(re.compile(f"^{step} /"))


def test_presses_made_before_any_answer_all_count_and_the_shared_link_follows(visit, game):
    ann, _, path = game
    page, held = visit(ann, path), []
    page.route(FRAMES, lambda route: held.append(route))
    for _ in range(6):
        page.get_by_label("Next move").click()
    while len(held) < 6:
        page.wait_for_timeout(20)
    for route in reversed(held):
        route.continue_()
    at_step(page, 6)
    page.unroute(FRAMES)
    control(page, "share").click()
    expect(control(page, "unshare")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Next move").click()
    at_step(page, 7)
    at_step(visit(None, page.locator("#link").input_value()), 7)


def test_a_replay_that_cannot_go_on_says_why_and_stops_playing(visit, game):
    _, match, path = game
    Match.objects.filter(pk=match.pk).update(shared=True)
    page = visit(None, path)
    page.context.set_offline(True)
    page.get_by_label("Next move").click()
    expect(page.locator("#toasts")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    page.get_by_label("Next move").click()
    at_step(page, 1)
    Match.objects.filter(pk=match.pk).update(shared=False)
    page.get_by_label("Play or pause").click()
    expect(page.locator("#toasts")).to_contain_text("made private")
    expect(page.get_by_label("Play or pause")).to_have_attribute("aria-pressed", "false")


def test_a_coach_remark_keeps_the_hands_face_up(visit):
    ann = player()
    match = table_of(ann, player(), hands=["r5 g5", "b1 b2"])
    act(ann, match, "play", cards=["r5"])
    page = visit(ann, f"/g/{play_out(match).pk}/replay/?step=2")
    page.get_by_label("All hands face up").check()
    page.locator(".advice a").first.click()
    at_step(page, 0)
    expect(page.locator("#seat-1 .open-hand")).to_be_visible()


def test_review_follows_the_seat_that_is_shown(visit, game):
    ann, match, path = game
    page, other = visit(ann, path), match.seats.get(user=None).number
    page.select_option("select[name=seat]", str(other))
    expect(control(page, "review")).to_have_attribute("href", re.compile(rf"review/\?seat={other}$"))
