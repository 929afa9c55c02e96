from playwright.sync_api import expect

from games.bots.rainbow.entry import RAINBOW, RANKED
from games.rules.seal import seal_of
from scripts.harness.browser import control
from tests.live.pages import NARROW, faults
from tests.world import play_out, player, started


def test_a_grade_arrives_with_the_ending_and_its_slips_can_be_practised(visit):
    match = started(RAINBOW, "cpu", RANKED, [ann := player(), player()], seal=seal_of("a" * 64))
    page = visit(ann, match, viewport=NARROW)
    play_out(match, level="random")
    expect(page.locator("[data-grade] .dial")).to_be_visible()
    assert not faults(page)

    page.goto("/history/")
    control(page, "practise-slips").click()
    page.locator("[name=move]").first.click()
    expect(control(page, "next-position")).to_be_visible()
    assert not faults(page)
