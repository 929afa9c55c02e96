import re

import pytest
from playwright.sync_api import expect

from games.bots.rainbow.entry import RAINBOW
from games.play import creation
from games.play.creation import Alias
from scripts.harness.browser import await_state, control, state_of, step
from tests.live.pages import NARROW, card, faults
from tests.records import position
from tests.world import ONE_ROUND, player


def two_children(owner):
    people = [Alias("Bea", "fox-teal", owner.pk), Alias("Sam", "panda-pink")]
    return creation.create(
        RAINBOW, "device", ONE_ROUND, people, position("r1 g5 g6", "r3 b4", top="r7", turn=0)
    )


def test_two_presses_deal_and_the_device_goes_round_to_the_end(visit):
    page = visit(viewport=NARROW)
    control(page, "one-device").click()
    page.get_by_label("Little children").check()
    assert not faults(page)
    control(page, "start").click()
    expect(control(page, "show-hand")).to_be_in_viewport(ratio=1)
    assert not faults(page)
    while state_of(page) != "game-over":
        if control(page, "show-hand").count():
            assert not page.locator("[data-card]").count()
            page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
            control(page, "show-hand").click()
            await_state(page, "your-turn")
        step(page)
    expect(page.locator(".podium, .finishers").first).to_contain_text(re.compile("Fox|Panda"))


@pytest.mark.parametrize("scripts", [True, False])
def test_back_and_reload_show_no_earlier_hand(visit, scripts):
    page = visit(ann := player(), two_children(ann), java_script_enabled=scripts)
    table = page.url
    control(page, "show-hand").click()
    expect(card(page, "r1")).to_be_visible()
    page.get_by_label("Home").click()
    control(page, "resume").click()
    card(page, "r1").click()
    control(page, "play").click()
    expect(page.get_by_text("Pass to Sam").first).to_be_visible()
    while page.url != "about:blank":
        if page.url == table:
            expect(page.locator("[data-card]")).to_have_count(0)
            page.reload()
            expect(control(page, "show-hand")).to_be_visible()
        page.go_back()


def test_a_key_pressed_twice_does_not_lift_the_next_curtain(visit):
    page = visit(ann := player(), two_children(ann))
    page.keyboard.press("n")
    card(page, "r1").locator("input").focus()
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 5)
    page.keyboard.press("Enter")
    expect(control(page, "show-hand")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.locator("#table").get_attribute("data-pending") is None
    page.reload()
    expect(page.get_by_text("Pass to Sam").first).to_be_visible()
