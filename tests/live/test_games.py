"""Whole games against the real server and worker."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.models import Match
from scripts.harness.browser import await_state, control, play_to_end, play_until, state_of, step
from tests.live.pages import card
from tests.records import state_of as fold
from tests.world import player, race_of, table_of


def test_a_guest_plays_rainbow_to_the_end_and_watches_it_again(visit):
    page = visit()
    page.get_by_text("Options").first.click()
    page.get_by_label("Rounds (1–10)").fill("2")
    control(page, "play-cpu").click()
    play_to_end(page)
    expect(control(page, "record")).to_be_hidden()
    page.get_by_label("Menu").click()
    with page.expect_download() as download:
        control(page, "record").click()
    state = fold(json.loads(Path(download.value.path()).read_text()))
    assert (state.over, state.round) == (True, 2)

    page.keyboard.press("Escape")
    control(page, "replay").click()
    page.wait_for_url("**/replay/")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#permalink")).to_have_text(re.compile("^1 /"))
    page.get_by_label("Speed").select_option("4×")
    page.get_by_label("Play or pause").click()
    expect(page.locator("#permalink")).to_have_text(re.compile(r"^([5-9]|\d\d) /"))
    page.keyboard.press("End")
    await_state(page, "game-over")
    page.reload()
    await_state(page, "game-over")
    page.get_by_label("Jump to round").select_option("2")
    expect(page.locator("#progress")).to_have_text("Round 2 of 2")


def test_a_guest_plays_multi_match_to_the_end_by_keyboard(visit):
    page = visit()
    control(page, "play-multi-match").click()
    page.wait_for_url("**/g/**")
    place = control(page, "multiply").bounding_box()
    page.keyboard.press("Enter")
    expect(control(page, "multiply")).to_be_enabled()
    assert control(page, "multiply").bounding_box() == place
    page.keyboard.press("Space")
    await_state(page, "round-over")
    expect(page.locator("#verdict")).to_contain_text("bet was worth")
    assert control(page, "multiply").bounding_box() == place
    while state_of(page) != "game-over":
        for key, then in (("Enter", "#multiply:enabled"), ("Space", ".placed"), ("s", ".coach")):
            page.keyboard.press(key)
            page.locator(f"{then}, .panel").first.wait_for()
    expect(page.get_by_text("Betting skill")).to_be_visible()
    control(page, "rematch").click()
    await_state(page, "your-turn")


def test_a_key_pressed_once_too_often_does_not_skip_the_result(visit):
    ann = player()
    page = visit(ann, table_of(ann, "easy", hands=["r1", "b1"], mode="cpu"))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    step(page)
    page.keyboard.press("n")
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    assert Match.objects.filter(seats__user=ann).count() == 1
    page.clock.run_for(2000)
    with page.expect_navigation():
        page.keyboard.press("n")
    assert Match.objects.filter(seats__user=ann).count() == 2


def test_boxes_come_from_countdowns_and_not_from_the_sweep(visit):
    ann = player()
    match = race_of(ann, "normal")
    page = visit(ann, match)
    control(page, "start").click()
    await_state(page, "round-over")
    times = [entry.at.timestamp() for entry in match.log.order_by("seq")][1:]
    # The sweep never fires within 0.3 s of a deadline, so one prompt box shows that countdowns work.
    assert min(later - earlier for earlier, later in pairwise(times)) < 0.9 + 0.3


def test_the_guide_teaches_a_whole_round(visit):
    page = visit()
    control(page, "learn").click()
    for cards in (["r3"], ["W"], ["g4", "y4"], ["rD"], ["r6"], ["y1"]):
        expect(card(page, cards[0])).to_have_attribute("data-playable", "")
        if cards == ["r6"]:
            control(page, "last").click()
        for code in cards:
            card(page, code).click()
        (page.locator('[data-color="g"]') if cards == ["W"] else control(page, "play")).click()
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()


def test_a_game_goes_on_by_itself_after_the_server_is_killed(site, visit):
    page = visit()
    control(page, "play-cpu").click()
    await_state(page, "your-turn")
    step(page)
    seen = int(page.locator("#table").get_attribute("data-version"))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    site.parts["web0"].kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    site.parts["web0"].start()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert Match.objects.get(pk=page.url.split("/")[-2]).version >= seen
    play_until([page], lambda page: int(page.locator("#table").get_attribute("data-version")) > seen + 10)
    assert not [url for url in asked if "no-socket" in url], "a restart is not a proxy's fault"


def test_moves_go_over_http_when_there_is_no_socket(visit):
    ann = player()
    page = visit(ann)
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url + '/../nothing') } }"
    )
    page.goto(table_of(ann, "easy", hands=["r1 r2", "r3 b4 b5"], mode="cpu").get_absolute_url())
    play_to_end(page)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()


@pytest.mark.parametrize("script", ["hand.js", "socket.js", "hx-ws.min.js", "htmx.min.js"])
def test_a_slow_script_loses_neither_a_chosen_card_nor_the_socket(visit, script):
    ann, held, sent = player(), [], []
    page = visit(ann)
    page.route(f"**/{script}", lambda route: held.append(route))
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    match = table_of(ann, player(), hands=["r1 r2 r3", "b4 b5"])
    page.goto(match.get_absolute_url(), wait_until="commit")
    card(page, "r2").click()
    with page.expect_websocket() as opened:
        held[0].continue_()
    opened.value.wait_for_event("framereceived")
    control(page, "play").click()
    expect(page.locator("#log")).to_contain_text("You played red 2")
    assert len(sent) == 1


def test_a_room_game_with_sets_wilds_and_last_needs_no_scripts(visit):
    ann = player(password="plum-kettle-41")
    page = visit(path="/accounts/login/?next=/rooms/new/", java_script_enabled=False)
    page.get_by_label("Username").fill(ann.username)
    page.get_by_label("Password").fill("plum-kettle-41")
    page.get_by_role("button", name="Sign in").click()
    control(page, "create-room").click()
    control(page, "start").click()
    await_state(page, "your-turn")

    match = table_of(ann, "normal", hands=["r5 g5 b5 W y1", "g9 y9 y8 y7 y6"])
    page.goto(match.get_absolute_url())
    assert "http-equiv" not in page.content()
    for code in ("r5", "g5", "b5"):
        card(page, code).click()
    page.get_by_label("put on top").select_option("g5")
    control(page, "play").click()
    expect(page.locator("#log")).to_contain_text("You played red 5, blue 5, green 5.")
    await_state(page, "your-turn")
    card(page, "W").click()
    control(page, "last").click()
    page.locator('[data-color="y"]').click()
    expect(page.locator("#log")).to_contain_text("named yellow. Last!")
    await_state(page, "your-turn")
    card(page, "y1").click()
    control(page, "play").click()
    control(page, "replay").click()
    page.get_by_label("Next move").click()
    expect(page.locator("#log")).to_contain_text("green 5")


def test_multi_match_without_scripts_is_relaxed(visit):
    page = visit(java_script_enabled=False)
    control(page, "play-multi-match").click()
    control(page, "start").click()
    for _ in range(8):
        control(page, "reveal").click()
    await_state(page, "round-over")


def test_two_people_at_one_table_each_read_their_own_language(visit):
    ann, bob = player(), player()
    match = table_of(ann, bob, hands=["r1 r2 r3", "r4 r5 r6"])
    english, japanese = visit(ann, match), visit(bob, match, locale="ja-JP")
    step(english)
    expect(japanese.locator("#log")).to_contain_text("赤の1を出しました")
    expect(control(japanese, "play")).to_have_text("出す")
    step(japanese)
    expect(english.locator("#log")).to_contain_text("played red 4")
