"""The home page's first screen, and the celebration."""

import pytest
from playwright.sync_api import expect

from games.models import Mode
from scripts.harness.browser import await_state, control, take_turn
from tests.world import player, race_of, table_of


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_a_phones_first_screen_offers_cpus_and_friends_even_under_unfinished_games(visit, locale):
    ann = player()
    table_of(ann, "easy", hands=["r1", "b1"], mode=Mode.CPU)
    race_of(ann, "normal", relaxed=True)
    for user in (None, ann):
        page = visit(user, locale=locale, viewport={"width": 360, "height": 640})
        for button in (control(page, "play-cpu"), *page.locator(".quick-starts .button").all()):
            expect(button).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_awards_follow_the_winning_move_and_only_wanted_motion_celebrates(visit, motion):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b9 W"], mode=Mode.CPU)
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
