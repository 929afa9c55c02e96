"""A press too many costs nothing."""

from playwright.sync_api import expect

from scripts.harness.browser import await_state, control, state_of, step
from tests.world import ONE_ROUND, act, now_at, player, race_of, table_of


def test_giving_up_asks_first_and_is_not_offered_after_the_end(visit):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b1"], mode="cpu")
    page = visit(ann, match)
    page.get_by_label("Menu").click()
    control(page, "leave").click()
    expect(page.get_by_text("counts as a loss")).to_be_visible()
    control(page, "stay").click()
    assert not now_at(match).ended
    step(page)
    page.get_by_label("Menu").click()
    expect(control(page, "rules-in-force")).to_be_visible()
    expect(control(page, "leave")).to_be_hidden()


def test_enter_twice_on_the_last_card_leaves_the_result_up(visit):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b1"], mode="cpu", options=ONE_ROUND | {"rounds": 2})
    page = visit(ann, match)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(control(page, "next-round")).to_be_focused()
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    page.keyboard.press("Enter")
    assert not page.evaluate("window.sent")
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_have_text("Round 2 of 2")


def test_space_presses_next_box_and_a_second_tap_on_a_result_falls_on_nothing(visit):
    ann = player()
    match = race_of(ann, "normal", relaxed=True)
    act(ann, match, "start")
    page = visit(ann, match, has_touch=True)
    control(page, "reveal").press("Space")
    expect(page.locator(".box[id]")).to_have_count(2)
    assert now_at(match).state.bet is None
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    control(page, "skip").dispatch_event("click")
    await_state(page, "round-over")
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    box = control(page, "start").bounding_box()
    page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
    assert (page.evaluate("window.sent"), state_of(page)) == (None, "round-over")
