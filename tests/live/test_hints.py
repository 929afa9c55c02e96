"""Hints, and the guide."""

import pytest
from playwright.sync_api import expect

from games.bots.rainbow.entry import RANKED
from scripts.harness.browser import control, step
from tests.live.pages import card
from tests.world import ONE_ROUND, player, table_of


@pytest.mark.parametrize(("options", "label"), [(RANKED, "Hint unranked"), (ONE_ROUND, "Hint")])
def test_the_hint_warns_only_of_a_ranking_that_is_at_stake(visit, options, label):
    ann = player()
    page = visit(ann, table_of(ann, "hard", hands=["r1 r2", "b1"], mode="cpu", options=options))
    expect(control(page, "hint")).to_have_text(label)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390), (1280, 800), (1920, 1080)])
def test_the_hint_button_covers_none_of_the_hint(visit, width, height):
    match = table_of(ann := player(), "hard", hands=["r1 r2", "b1"], mode="cpu")
    page = visit(ann, match, viewport={"width": width, "height": height})
    control(page, "hint").click()
    text_ends = page.locator(".status.tip").evaluate(
        "tip => tip.getBoundingClientRect().right - parseFloat(getComputedStyle(tip).paddingRight)"
    )
    assert text_ends <= control(page, "hint").bounding_box()["x"]


def test_the_guide_says_which_marked_card_comes_first(visit):
    page = visit()
    control(page, "learn").click()
    for code in ("r3", "W"):
        expect(card(page, code)).to_have_attribute("data-playable", "")
        step(page)
    expect(card(page, "g4")).to_have_attribute("data-playable", "")
    card(page, "y4").click()
    expect(page.get_by_role("alert")).to_contain_text("marked 1 first")
