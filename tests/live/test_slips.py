"""A slip of the finger costs nothing."""

import pytest
from playwright.sync_api import expect

from games.bots.rainbow.entry import RANKED
from games.models import Mode
from scripts.harness.browser import await_state, control, state_of, step
from tests.live.test_games import card
from tests.world import ONE_ROUND, act, now_at, player, race_of, room_of, table_of

TRANSLATE = """() => {
  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(text => text.data.trim() && text.parentElement.translate)) {
    const font = Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() });
    text.replaceWith(font);
  }
}"""


@pytest.mark.parametrize("scripts", [True, False])
def test_cancel_keeps_last(visit, scripts):
    ann = player()
    page = visit(ann, table_of(ann, player(), hands=["r1 r2", "b1 b2"]), java_script_enabled=scripts)
    control(page, "last").click()
    card(page, "r1").click()
    control(page, "cancel").click()
    expect(page.locator(".held :checked")).to_have_count(0)
    card(page, "r2").click()
    control(page, "play").click()
    expect(page.locator("#log")).to_contain_text("You played red 2. Last!")


def test_giving_up_asks_first_and_is_not_offered_after_the_end(visit):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b1"], mode=Mode.CPU)
    page = visit(ann, match)
    page.get_by_label("Menu").click()
    control(page, "leave").click()
    expect(page.get_by_text("counts as a loss")).to_be_visible()
    control(page, "stay").click()
    assert not now_at(match).ended
    step(page)
    page.get_by_label("Menu").click()
    expect(page.get_by_role("link", name="Rules")).to_be_visible()
    expect(control(page, "leave")).to_be_hidden()


@pytest.mark.parametrize(("options", "label"), [(RANKED, "Hint unranked"), (ONE_ROUND, "Hint")])
def test_the_hint_warns_only_of_a_ranking_that_is_at_stake(visit, options, label):
    ann = player()
    page = visit(ann, table_of(ann, "hard", hands=["r1 r2", "b1"], mode=Mode.CPU, options=options))
    expect(control(page, "hint")).to_have_text(label)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390), (1280, 800), (1920, 1080)])
def test_the_hint_button_covers_none_of_the_hint(visit, width, height):
    match = table_of(ann := player(), "hard", hands=["r1 r2", "b1"], mode=Mode.CPU)
    page = visit(ann, match, viewport={"width": width, "height": height})
    control(page, "hint").click()
    text_ends = page.locator(".status.tip").evaluate(
        "tip => tip.getBoundingClientRect().right - parseFloat(getComputedStyle(tip).paddingRight)"
    )
    assert text_ends <= control(page, "hint").bounding_box()["x"]


def test_enter_twice_on_the_last_card_leaves_the_result_up(visit):
    ann = player()
    match = table_of(ann, "easy", hands=["r1", "b1"], mode=Mode.CPU, options=ONE_ROUND | {"rounds": 2})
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


def test_news_never_overrides_a_page_that_the_player_is_waiting_for(visit):
    ann, held, asked = player(), [], []
    match = table_of(ann, player(), hands=["r1 r2", "b1"])
    page = visit(ann, match)
    page.route("**/leave/", lambda route: held.append(route))
    page.on("request", lambda request: request.is_navigation_request() and asked.append(request.url))
    page.get_by_label("Menu").click()
    control(page, "leave").click()
    with page.expect_console_message(lambda line: line.text == "told"):
        page.evaluate("""() => {
          const raise = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
          document.querySelector("[data-action=confirm-leave]").click();
          setTimeout(raise, 50, "started", { url: "/history/" });
          setTimeout(raise, 50, "htmx:ws:close", { code: 4403 });
          setTimeout(console.log, 1000, "told");
        }""")
    assert [url.split("/")[-2] for url in asked] == ["leave"]
    held[0].continue_()
    expect(control(page, "play-cpu")).to_be_visible()


def test_the_guide_says_which_marked_card_comes_first(visit):
    page = visit()
    control(page, "learn").click()
    for code in ("r3", "W"):
        expect(card(page, code)).to_have_attribute("data-playable", "")
        step(page)
    expect(card(page, "g4")).to_have_attribute("data-playable", "")
    card(page, "y4").click()
    expect(page.get_by_role("alert")).to_contain_text("marked 1 first")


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
