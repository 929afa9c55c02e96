"""A press shows before the server answers, and the wire carries little."""

import json
import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.kinds.room import starting
from scripts.harness.browser import await_state, control
from scripts.harness.player import Frame
from scripts.harness.seating import session_of
from tests.live.pages import card, next_frame
from tests.live.proxy import Proxy
from tests.world import now_at, player, race_of, room_of, table_of

# Holds what the page sends until `release()`.
HELD_LINE = """const send = WebSocket.prototype.send;
window.held = [];
WebSocket.prototype.send = function (text) {
  window.holding && text !== "ping" ? held.push([this, text]) : send.call(this, text);
};
window.release = (edit = String) => held.splice(0).forEach(([line, text]) => send.call(line, edit(text)));
addEventListener("htmx:ws:after:message:incoming", () => (window.connected = true))"""
PLACES = "[...document.querySelectorAll('.discard')].slice(-2).map((card) => [card.id, card.classList[1]])"


@pytest.fixture
def slow(visit):
    def open_table(user, match):
        page = visit(user, "/healthz")
        page.add_init_script(HELD_LINE)
        page.goto(match.get_absolute_url())
        page.wait_for_function("() => window.connected")
        page.clock.install()  # or a busy machine would make the page give its socket up
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
        return page

    return open_table


def test_cards_leave_at_once_and_the_answer_finds_them_in_place(slow):
    ann = player()
    match = table_of(ann, player(), hands=["r5 g5 g1 b2", "b1 b3"])
    page = slow(ann, match)
    page.evaluate("window.holding = true")
    for name in ("r5", "g5"):
        card(page, name).click()
    control(page, "play").click()
    expect(page.locator("#table[data-pending]")).to_be_visible()
    expect(page.locator("#hand [data-card]:visible")).to_have_count(2)
    thrown = page.evaluate(PLACES)
    page.evaluate("document.querySelector('#play').click()")
    page.keyboard.press("Enter")
    assert page.evaluate("held.length") == 1
    page.evaluate("release()")
    page.clock.resume()
    await_state(page, "waiting")
    expect(page.locator("[data-pending], .ghost, .gone, .toast.error")).to_have_count(0)
    assert page.evaluate(PLACES) == thrown


def test_a_refusal_brings_the_cards_back(slow):
    ann = player()
    page = slow(ann, table_of(ann, player(), hands=["r5 g1 b2", "b1 b3"]))
    page.evaluate("window.holding = true")
    card(page, "r5").click()
    control(page, "play").click()
    expect(card(page, "r5")).to_be_hidden()
    page.evaluate("release((text) => text.replaceAll('r5', 'g1'))")
    page.clock.resume()
    expect(page.locator(".toast.error")).to_contain_text("matches neither")
    expect(card(page, "r5")).to_be_visible()
    expect(page.locator("[data-pending], .ghost")).to_have_count(0)


def test_a_draw_lifts_a_card(slow):
    ann = player()
    page = slow(ann, table_of(ann, player(), hands=["g1 b2", "b1 b3"]))
    page.evaluate("window.holding = true")
    control(page, "draw").click()
    expect(page.locator("#table[data-pending] #pile .ghost")).to_be_visible()


def test_multiply_keeps_its_factor_until_the_answer(slow):
    ann = player()
    page = slow(ann, race_of(ann, "easy"))
    page.clock.resume()
    control(page, "start").click()
    expect(control(page, "multiply")).to_be_enabled()
    pressed = "() => { holding = true; multiply.click(); return multiply.querySelector('b').textContent }"
    factor = page.evaluate(pressed)
    expect(page.locator("[data-pending] #multiply")).to_have_attribute("data-locked", factor)


def dial(port, user, match, **options):
    address, cookie = f"127.0.0.1:{port}", {"Cookie": f"rainbow_session={session_of(user)}"}
    path = f"ws://{address}/ws/g/{match.pk}/"
    return connect(path, origin=f"http://{address}", additional_headers=cookie, proxy=None, **options)


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield stack.enter_context


def test_a_move_is_under_a_kilobyte_and_reads_alike_uncompressed(site, held):
    people = [player() for _ in range(4)]
    room = room_of(*people, watchable=True, seats=4, clock=0)
    match = starting.start(room, people[0])
    seated = [seat.user for seat in match.seats.order_by("number")]
    line = held(closing(Proxy(site.ports[0])))
    port = int(line.url.rpartition(":")[2])
    sockets = [held(dial(port, user, match)) for user in seated]
    watchers = [
        held(dial(site.ports[0], player(), match, compression=kind)) for kind in ("deflate", "deflate", None)
    ]
    frames, moves = [Frame.read(next_frame(socket)) for socket in sockets], 0
    before = line.replied_bytes
    while moves < 40 and (seat := now_at(match).waiting.seat) is not None:
        sockets[seat].send(json.dumps(frames[seat].move()))
        version = frames[seat].version
        frames, moves = [Frame.read(frame_after(socket, version)) for socket in sockets], moves + 1
    assert (line.replied_bytes - before) / moves / 4 < 1000
    assert len({frame_after(watcher, frames[0].version - 1) for watcher in watchers}) == 1


def frame_after(socket, version):
    while (text := next_frame(socket))[0] == "{" or int(
        re.search(r'data-version="(\d+)', text)[1]
    ) <= version:
        pass
    return text


def test_a_small_message_that_inflates_past_the_limit_closes_the_socket(site):
    ann = player()
    with dial(site.ports[0], ann, table_of(ann, player(), hands=["r1", "b1"])) as socket:
        next_frame(socket)
        socket.send("a" * 2**23)
        with pytest.raises(ConnectionClosed):
            next_frame(socket)


def test_a_late_bet_is_told_of_until_the_next_round(slow):
    ann = player()
    page = slow(ann, race_of(ann, "easy", relaxed=True))
    page.clock.resume()
    control(page, "start").click()
    for boxes in (2, 3):
        control(page, "reveal").click()
        expect(page.locator(".box:not(.empty)")).to_have_count(boxes)
    page.evaluate("() => { document.querySelector('[name=prompt]').value -= 2; multiply.click() }")
    expect(page.locator("#verdict")).to_contain_text("Too late for ×5.")
    page.evaluate("() => { document.querySelector('[name=prompt]').value -= -2 }")
    control(page, "skip").click()
    expect(page.locator("#verdict.score-phase")).to_contain_text("Too late for ×5. No bet was placed.")
    page.keyboard.press("n")
    expect(page.locator("#verdict")).not_to_contain_text("Too late")
