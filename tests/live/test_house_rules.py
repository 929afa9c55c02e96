"""The house rules in a browser: by touch, by keyboard and without scripts."""

import pytest
from playwright.sync_api import expect

from scripts.harness.browser import await_state, control
from tests.live.pages import EVERY_RULE, OTHERS, card
from tests.world import act, now_at, player, table_of

# The parts that are off the screen, or that lie over one another.
CLASHES = """() => {
  const parts = [...document.querySelectorAll(".seat, #pile, #discards, #in-force, #hand, #controls")]
    .map(part => [part.id, part.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.flatMap(([id, box], at) => [
    ...(box.left < 0 || box.right > innerWidth || box.bottom > innerHeight ? [id] : []),
    ...parts.slice(at + 1).filter(([, other]) => meet(box, other)).map(([other]) => `${id} ${other}`),
  ]);
}"""


@pytest.fixture
def sit(visit):
    def at_table(*hands, turn=0, **browser):
        people = [player() for _ in hands]
        match = table_of(*people, hands=hands, top="r9", turn=turn, options=EVERY_RULE)
        page = visit(people[0], match, **browser)
        page.match, page.people = match, people
        return page

    return at_table


def told(page, words):
    expect(page.locator("#log")).to_contain_text(words)


def test_a_game_with_every_rule_on(sit):
    page = sit("r5 r7 y1 y6", "r5 r4 r6 b2", "r1 g1", "W4 r2 g6 g9", turn=1)
    match, (_, bob, cat, dan) = page.match, page.people
    expect(page.locator("#seat-2")).to_contain_text("Partner")

    act(bob, match, "play", cards=["r5"])
    expect(page.locator(".jumps")).to_have_attribute("data-playable", "")
    card(page, "r5").click()
    told(page, "You jumped in with red 5!")

    act(bob, match, "play", cards=["r4"])
    act(cat, match, "play", cards=["r1"])
    act(dan, match, "play", cards=["W4"], color="r")
    expect(page.locator("#announcer")).to_contain_text("still held red, they take 4. If not, you take 6.")
    control(page, "challenge").click()
    told(page, "A bluff!")

    card(page, "r7").click()
    page.locator('[data-target="2"]').click()
    told(page, f"You swapped hands with {cat.nickname}.")

    act(bob, match, "play", cards=["r6"])
    control(page, "catch").click()
    told(page, f"{bob.nickname} took 2 cards.")

    act(cat, match, "play", cards=["y6"], last=True)
    act(dan, match, "play", cards=["g6"])
    await_state(page, "your-turn")
    card(page, "g1").dblclick()
    await_state(page, "game-over")
    assert now_at(match).state.winners == (0, 2)


def test_a_jump_with_a_seven_and_a_late_call_by_keyboard(sit):
    page = sit("r7 y1 y2", "r7 b1 b2", "g1 g2", "r1 r2", turn=1)
    match, (_, bob, cat, dan) = page.match, page.people
    act(bob, match, "play", cards=["r7"], target=2)
    expect(page.locator("#announcer")).to_contain_text("Jump in with your red 7!")
    for key in ("j", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    told(page, f"You swapped hands with {dan.nickname}.")
    for other in (bob, cat, dan):
        act(other, match, "draw")
        act(other, match, "keep")
    await_state(page, "your-turn")
    expect(card(page, "r1").locator("input")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Call it now")
    page.keyboard.press("l")
    told(page, "You called Last just in time.")


def test_a_double_click_on_play_does_not_jump_on_ones_own_card_but_a_tap_does(sit):
    page = sit("r5 r5 y1", *OTHERS[:3])
    card(page, "r5").click()
    control(page, "play").click()
    expect(control(page, "play")).to_have_text("Jump in!")
    control(page, "play").dispatch_event("click", {"detail": 2})
    control(page, "last").click()
    card(page, "r5").click()
    told(page, "You jumped in with red 5! Last!")


def test_sevens_that_go_out_ask_for_no_seat(sit):
    page = sit("r7 g7", *OTHERS[:3])
    card(page, "r7").click()
    expect(page.locator("[data-target]:visible")).to_have_count(3)
    card(page, "g7").click()
    expect(page.locator("[data-target]:visible")).to_have_count(0)
    control(page, "play").click()
    await_state(page, "game-over")


def test_a_swap_and_a_jump_need_no_scripts(sit):
    page = sit("r7 y1 y2", "r1 b1 b2", "r1 g2 g3", "y3 y4", java_script_enabled=False)
    card(page, "r7").click()
    page.locator('[data-target="2"]').click()
    control(page, "play").click()
    told(page, "You swapped hands")
    act(page.people[1], page.match, "play", cards=["r1"])
    page.get_by_role("button", name="Jump in!").click()
    told(page, "You jumped in with red 1!")


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_ten_seats_fit_a_small_phone_either_way_up(sit, locale):
    page = sit("r7 r1 r2 y9 g9 b9 W W4 rS", *OTHERS, locale=locale)
    card(page, "r7").click()
    for width, height in ((320, 568), (320, 454), (568, 320), (568, 260), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(CLASHES), (width, height)
        expect(page.locator("#seat-1 .up-next")).to_be_in_viewport(ratio=1)
        for seat in page.locator("[data-target]").all():
            box = seat.bounding_box()
            assert min(box["width"], box["height"]) >= 44
    page.locator(".dropdown > summary").last.click()
    assert page.locator("#menu :is(a, button, summary, label):visible").count() <= 10
