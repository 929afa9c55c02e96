"""What the table shows off, and that none of it gets in anyone's way."""

import pytest
from playwright.sync_api import expect

from games.models import Seat
from scripts.harness.browser import await_state, control
from tests.live.pages import EVERY_RULE, NARROW, OTHERS, card, faults
from tests.world import act, player, table_of

TWO_ROUNDS = EVERY_RULE | {"rounds": 2}
# Where each flying hand starts and ends, as the seat nearest to it.
JOURNEYS = """() => [...document.querySelectorAll(".hands .back:first-child")].map(back => {
  const [flight] = back.getAnimations();
  flight.pause();
  return [1, 999].map(time => {
    flight.currentTime = time;
    const from = seat => {
      const [a, b] = [seat, back].map(part => part.getBoundingClientRect());
      return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
    };
    return [...document.querySelectorAll(".seat")].sort((a, b) => from(a) - from(b))[0].id;
  });
})"""


def ten_at_table(own, last=None, **facts):
    people = [player() for _ in range(10)]
    hands = [own, *OTHERS[:-1], last or OTHERS[-1]]
    return people, table_of(*people, hands=hands, top="r9", options=TWO_ROUNDS, **facts)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_ten_seats_are_accessible_in_each_new_situation(visit, theme):
    (ann, *_, zoe), match = ten_at_table("r7 r1 y9 g9 b9 W4", last="W4 r2", turn=9, clock=60)
    Seat.objects.filter(match=match, number=2).update(hints=True)
    act(zoe, match, "play", cards=["W4"], color="r")
    page = visit(ann, match, viewport=NARROW, color_scheme=theme)
    expect(control(page, "catch")).to_be_visible()
    found = faults(page)
    control(page, "challenge").click()
    expect(page.locator("#log")).to_contain_text("A bluff!")
    card(page, "r7").click()
    found += faults(page)
    (ann, *_), match = ten_at_table("r1")
    page = visit(ann, match, viewport=NARROW, color_scheme=theme)
    card(page, "r1").dblclick()
    await_state(page, "round-over")
    assert not found + faults(page)
    assert page.evaluate("document.getAnimations().filter(one => one.animationName != 'settle').length") == 0


def test_hands_fly_from_the_seats_that_give_them_to_those_that_get_them(visit):
    (ann, *_, zoe), match = ten_at_table("r0 r1 r2", last="r7 r3 r4", turn=9)
    page = visit(ann, match, reduced_motion="no-preference")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    act(zoe, match, "play", cards=["r7"], target=3)
    expect(page.locator(".hands")).to_have_count(2)
    assert sorted(page.evaluate(JOURNEYS)) == [["seat-3", "seat-9"], ["seat-9", "seat-3"]]
    act(ann, match, "play", cards=["r0"])
    expect(page.locator(".hands")).to_have_count(10)
    assert sorted(page.evaluate(JOURNEYS)) == [
        [f"seat-{seat}", f"seat-{(seat + 1) % 10}"] for seat in range(10)
    ]


def test_a_won_round_counts_up_card_by_card(visit):
    ann = player()
    match = table_of(ann, player(), hands=["r1", "b2 bS W"], options={"rounds": 2})
    page = visit(ann, match, reduced_motion="no-preference")
    page.evaluate("""() => {
      window.counted = [];
      new MutationObserver(([{ target }]) => counted.push(target.dataset.soFar ?? target.textContent))
        .observe(document.body, { subtree: true, attributeFilter: ["data-so-far"] });
    }""")
    card(page, "r1").dblclick()
    expect(page.locator(".sum")).to_have_text("+72")
    expect(page.locator("[data-so-far]")).to_have_count(0)
    assert page.evaluate("counted") == ["2", "22", "72", "+72"]
