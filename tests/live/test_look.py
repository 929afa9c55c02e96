"""The home page's first screen, and the celebration."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.models import Match
from scripts.harness.browser import await_state, control, take_turn
from tests.live.pages import card
from tests.world import act, now_at, player, race_of, room_of, table_of

TRANSLATE = """() => {
  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(text => text.data.trim() && text.parentElement.translate)) {
    const font = Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() });
    text.replaceWith(font);
  }
}"""


@pytest.mark.parametrize("locale", ["en", "es", "ja"])
def test_a_phones_first_screen_offers_cpus_and_friends_even_under_unfinished_games(visit, locale):
    ann = player()
    table_of(ann, "easy", hands=["r1", "b1"], mode="cpu")
    race_of(ann, "normal", relaxed=True)
    for user in (None, ann):
        page = visit(user, locale=locale, viewport={"width": 360, "height": 640})
        for action in ("play-cpu", "play-multi-match", "daily", "game-night", "one-device"):
            expect(control(page, action)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (1280, 714)])
def test_a_hand_never_overlaps_and_a_board_fits_its_window(visit, size):
    ann, viewport = player(), dict(zip(("width", "height"), size, strict=True))
    hand = " ".join(color + rank for color in "bgy" for rank in "1234")
    page = visit(ann, table_of(ann, "easy", hands=[hand, "r1"], mode="cpu"), viewport=viewport)
    boxes = [held.bounding_box() for held in page.locator(".held .card").all()]
    for one, other in pairwise(boxes):
        assert one["x"] + one["width"] <= other["x"] or one["y"] + one["height"] <= other["y"]
    expect(page.locator(".held .card").last).to_be_in_viewport(ratio=0.99)
    page.goto(race_of(ann, "normal", relaxed=True).get_absolute_url())
    assert page.evaluate("document.documentElement.scrollHeight") == size[1]
    for score in page.locator(".racer b").all():
        expect(score).to_be_in_viewport(ratio=1)


def test_the_preset_for_little_children_sets_every_field_and_lets_go_of_them(visit):
    page = visit()
    page.get_by_text("Rules and options").first.click()
    page.get_by_label("Little children").check()
    expect(page.get_by_label("Rounds (1–10)")).to_have_value("1")
    expect(page.get_by_label("Slow")).to_be_checked()
    page.get_by_label("Classic").check()
    expect(page.get_by_label("Rounds (1–10)")).to_have_value("3")
    page.get_by_label("Little children").check()
    page.get_by_label("Hard").check()
    expect(page.get_by_label("Little children")).not_to_be_checked()
    control(page, "play-cpu").click()
    expect(page.locator("#progress")).to_have_text("Round 1 of 1")
    assert set(now_at(Match(pk=page.url.split("/")[-2])).cpus) == {"hard"}


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_awards_follow_the_winning_move_and_only_wanted_motion_celebrates(visit, motion):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b9 W"], mode="cpu")
    page = visit(ann, match, reduced_motion=motion)
    page.evaluate("window.moved = []; addEventListener('animationstart', (e) => moved.push(e.animationName))")
    take_turn(page)
    await_state(page, "game-over")
    expect(page.locator(".awards")).to_contain_text("Won 59 points in one round")
    if motion == "reduce":
        # That one only holds off a double press.
        assert set(page.evaluate("moved")) <= {"settle"}
    else:
        page.wait_for_function("() => moved.includes('confetti')")
    expect(control(page, "rematch")).to_be_in_viewport(ratio=1)


def test_a_translated_page_works_and_keeps_its_names(visit):
    ann, bob = player(), player("rose")
    match = table_of(ann, bob, hands=["W r2 r3", "r4 b1 b2"], turn=1)
    act(bob, match, "play", cards=["r4"])
    page = visit(ann, match)
    page.evaluate(TRANSLATE)
    assert "ROSE" not in page.locator("#page").text_content()
    card(page, "W").click()
    page.evaluate(TRANSLATE)
    control(page, "play").locator("font").first.click()
    expect(page.locator('[data-color="r"]')).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('#status [translate="no"]')).to_have_text("rose")
    page.goto(room_of(ann).get_absolute_url())
    page.evaluate(TRANSLATE)
    page.locator("[data-copy] font").click()
    expect(page.get_by_role("alert")).to_contain_text("copied")
