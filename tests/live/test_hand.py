"""Choosing and playing cards: the situations that have broken other card games."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from scripts.harness.browser import await_state, control
from tests.live.pages import card
from tests.world import act, leave, now_at, player, table_of

THIRTY = " ".join(color + rank for color in "rygb" for rank in "1234567") + " W W4"


@pytest.fixture
def seated(visit):
    def sit(hand, pile=None, clock=0, **browser):
        ann, bob = player(), player()
        match = table_of(ann, bob, hands=[hand, "b9 b8 y9"], pile=pile, clock=clock)
        page = visit(ann, match, **browser)
        page.match, page.opponent = match, bob
        return page

    return sit


def test_a_second_tap_plays_and_a_set_goes_down_in_the_order_chosen(seated):
    page = seated("r5 y5 b5 g1 g2")
    place = control(page, "play").bounding_box()
    for code in ("r5", "b5", "y5"):
        card(page, code).click()
    expect(control(page, "play")).to_have_text("Play 3 cards")
    assert control(page, "play").bounding_box() == place
    expect(card(page, "y5")).to_have_attribute("data-order", "3")
    card(page, "y5").click()
    expect(page.locator("#log")).to_contain_text("You played red 5, blue 5, yellow 5.")


def test_a_card_that_does_not_fit_says_so(seated):
    page = seated("r5 g1")
    card(page, "g1").click()
    expect(page.get_by_role("alert")).to_contain_text("does not fit")


def test_a_double_click_on_draw_takes_one_card_and_neither_keeps_nor_passes(seated):
    page = seated("g1 g2", pile="r1 r2")
    control(page, "draw").dblclick(delay=120)
    expect(control(page, "keep")).to_be_visible()
    state = now_at(page.match).state
    assert (len(state.hands[0]), state.turn) == (3, 0)


def test_cancelling_a_wild_changes_nothing_and_last_stays_in_reach(seated):
    page = seated("W g1", viewport={"width": 320, "height": 568})
    card(page, "W").click()
    control(page, "cancel").click()
    expect(page.locator('[data-color="g"]')).to_be_hidden()
    assert now_at(page.match).version == 1
    card(page, "W").click()
    control(page, "last").click()
    page.locator('[data-color="g"]').click()
    expect(page.locator("#log")).to_contain_text("named green. Last!")


def test_the_clock_runs_out_while_the_colours_are_open(seated):
    page = seated("W g1 g2", clock=60)
    expect(page.get_by_role("timer")).to_be_visible()
    card(page, "W").click()
    Match.objects.filter(pk=page.match.pk).update(due_at=timezone.now())
    await_state(page, "waiting")
    expect(page.locator("[data-color]:visible")).to_have_count(0)
    assert (now_at(page.match).version, now_at(page.match).state.color) == (2, "g")


def test_an_update_leaves_the_selection_and_the_focus(seated):
    page = seated("r5 g5 g1")
    for key in ("ArrowRight", "Space", "ArrowLeft", "Space", "l"):
        page.keyboard.press(key)
    leave(page.opponent, page.match)
    expect(page.get_by_text("Bolt")).to_be_visible()
    expect(card(page, "g5").locator("input")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("You played red 5, green 5. Last!")


@pytest.mark.parametrize("size", [(360, 640), (320, 568), (640, 360)])
def test_thirty_cards_are_each_reachable_and_a_swipe_plays_none(seated, size):
    page = seated(THIRTY, viewport=dict(zip(("width", "height"), size, strict=True)), has_touch=True)
    for held in page.locator("[data-card]").all():
        held.tap(trial=True)
        box = held.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    card(page, "r1").tap()
    box = card(page, "r1").bounding_box()
    swipe = {"x": box["x"] + 20, "y": box["y"] + 30, "yDistance": -60, "gestureSourceType": "touch"}
    page.context.new_cdp_session(page).send("Input.synthesizeScrollGesture", swipe)
    expect(page.locator("[data-card] :checked")).to_have_count(1)
    assert now_at(page.match).version == 1
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        *size
    ]


def test_every_colour_carries_its_shape_so_that_greyscale_loses_nothing(seated):
    page = seated("r1 y1 g1 b1")
    shapes = page.locator("[data-card] .corner use").evaluate_all(
        "all => all.map(use => use.getAttribute('href'))"
    )
    assert len({page.locator(shape).inner_html() for shape in shapes}) == 4
    expect(page.locator("#in-force")).to_have_text("Red")


def test_each_move_is_announced_once_and_the_table_is_a_key_away(seated):
    page = seated("r5 g1 g2")
    expect(page).to_have_title(re.compile("Your turn"))
    card(page, "r5").dblclick()
    expect(page).not_to_have_title(re.compile("Your turn"))
    act(page.opponent, page.match, "draw")
    expect(page.locator("#announcer")).to_contain_text("drew a card")
    assert page.locator("#announcer").text_content().count("You played red 5") == 1
    page.keyboard.press("t")
    expect(page.locator("#announcer")).to_contain_text(
        re.compile(r"Top card: red 5.*Your hand: green 1, green 2")
    )
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play the chosen cards")


def test_without_scripts_a_ticked_card_stands_out(visit):
    ann = player()
    page = visit(ann, table_of(ann, "easy", hands=["r1 r2", "b1 b2"]), java_script_enabled=False)
    page.locator('[data-card="r1"]').click()
    ticked, plain = (page.locator(f'[data-card="{card}"] .card').bounding_box() for card in ("r1", "r2"))
    assert ticked["y"] < plain["y"] - 3


def test_ending_a_game_by_keyboard_leaves_the_winner_in_view(visit):
    ann = player()
    match = table_of(ann, "easy", "easy", "easy", hands=["r1", "b1 b2", "g1 g2", "y1 y2"])
    page = visit(ann, match, viewport={"width": 360, "height": 560})
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator('[data-action="rematch"]')).to_be_focused()
    expect(page.locator("#ending")).to_be_in_viewport(ratio=1)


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
