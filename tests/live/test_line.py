"""A phone's line: it sleeps, loses replies, or passes no WebSockets."""

import pytest
from django.core.cache import cache
from playwright.sync_api import expect

from games.kinds.random import queue
from games.kinds.room import starting
from games.lobby import rooms
from games.web.line import TOLD
from scripts.harness.browser import await_state, control, step
from tests.live.pages import card
from tests.live.proxy import Proxy
from tests.world import act, now_at, play_out, player, race_of, room_of, table_of

# The page is not left to notice the silence by itself, which would hide a waking that does nothing.
AWAKE_ONLY = "const now = Date.now(); Date.now = () => now + (window.slept ?? 0)"
WAKINGS = {
    "visible": "document.dispatchEvent(new Event('visibilitychange'))",
    "pageshow": "dispatchEvent(new Event('pageshow'))",
    "online": "dispatchEvent(new Event('online'))",
    "focus": "dispatchEvent(new Event('focus'))",
    "clock": "window.slept = 5000",
}
KEEP_NOTICES = """window.notices = [];
const keep = () => document.querySelectorAll("#toasts p").forEach((p) => notices.push(p.textContent));
new MutationObserver(keep).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def proxy(site):
    line = Proxy(site.ports[0])
    yield line
    line.close()


@pytest.fixture
def phone(proxy, visit):
    def open_page(user, target, script=KEEP_NOTICES):
        page = visit(user, "/healthz")
        page.add_init_script(script)
        page.add_init_script("addEventListener('htmx:ws:after:connection', () => (window.connected = true))")
        page.goto(proxy.url + (target if isinstance(target, str) else target.get_absolute_url()))
        if proxy.sockets == "pass":
            page.wait_for_function("() => window.connected")
            page.wait_for_timeout(200)  # for the requests that a new socket sets off
        return page

    return open_page


@pytest.mark.parametrize("waking", WAKINGS)
def test_a_woken_table_catches_up(phone, proxy, waking):
    ann, bob = player(), player()
    match = table_of(bob, ann, hands=["r1 r2 r3", "r4 r5 r6"])
    page = phone(ann, match, AWAKE_ONLY)
    proxy.go_silent()
    act(bob, match, "play", cards=["r1"])
    page.evaluate(WAKINGS[waking])
    await_state(page, "your-turn")
    assert step(page)


def test_a_woken_room_catches_up(phone, proxy):
    room = room_of(ann := player())
    page = phone(ann, room, AWAKE_ONLY)
    proxy.go_silent()
    rooms.join(room, bob := player())
    page.evaluate(WAKINGS["visible"])
    expect(page.locator("#live")).to_contain_text(bob.nickname)


def test_a_woken_queue_finds_its_match(phone, proxy):
    page = phone(player(), "/queue/", AWAKE_ONLY)
    control(page, "random-match").click()
    control(page, "cancel-queue").wait_for()
    proxy.go_silent()
    for _ in range(3):
        queue.join(player())
    page.evaluate(WAKINGS["visible"])
    page.wait_for_url("**/g/**")


@pytest.mark.parametrize("sockets", ["pass", "refuse"])
def test_a_saved_move_whose_reply_is_lost_is_never_denied(phone, proxy, sockets):
    proxy.sockets = sockets
    match = table_of(ann := player(), player(), hands=["r1 r2 r3", "r4 r5 r6"])
    page = phone(ann, match)
    card(page, "r1").click()
    proxy.deaf = True
    control(page, "play").click()
    while not page.evaluate("notices.length"):
        page.wait_for_timeout(300)
        proxy.cut()
    notice = page.locator("#offline")
    expect(notice).to_be_visible()
    assert (
        notice.evaluate("p => p.getBoundingClientRect().bottom") <= page.locator("#table").bounding_box()["y"]
    )
    proxy.deaf = False
    proxy.cut()
    await_state(page, "waiting")
    expect(page.locator(".toast:visible")).to_have_count(0)
    assert now_at(match).version == 2
    assert all(text.startswith("No answer yet") for text in page.evaluate("notices"))


def test_a_move_sent_into_a_dead_line_is_made_once(phone, proxy):
    match = table_of(ann := player(), player(), hands=["r1 r2 r3", "r4 r5 r6"])
    page = phone(ann, match)
    proxy.go_silent()
    step(page)
    assert now_at(match).version == 2


def test_a_failing_server_never_takes_the_page_away(phone, proxy):
    proxy.sockets = "refuse"
    page = phone(ann := player(), table_of(ann, player(), hands=["r1 r2 r3", "r4 r5 r6"]))
    page.route("**/move/", lambda route: route.fulfill(status=503, content_type="text/plain", body="Busy"))
    card(page, "r1").dblclick()
    expect(page.get_by_role("alert")).to_have_text("Busy")
    page.route("**/g/**", lambda route: route.fulfill(status=502))
    control(page, "play").click()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    page.unroute_all()
    await_state(page, "waiting")
    assert "Busy" in page.evaluate("notices")


@pytest.mark.parametrize("sockets", ["refuse", "hang"])
def test_a_room_and_its_next_game_go_on_by_polling(phone, proxy, sockets):
    proxy.sockets = sockets
    room = room_of(ann := player(), bob := player(), options={"rounds": 1})
    page = phone(bob, room)
    first = starting.start(room, ann)
    page.wait_for_url(f"**/g/{first.pk}/")
    play_out(first)
    await_state(page, "game-over")
    page.wait_for_url(f"**/g/{starting.start(room, ann).pk}/")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_bet_is_placed_by_polling_and_the_host_is_told_once(site, phone, proxy):
    proxy.sockets = "refuse"
    cache.delete(TOLD)
    page = phone(ann := player(), match := race_of(ann, "normal"))
    with page.expect_response("**/no-socket/"):
        control(page, "start").click()
        # A loaded machine may press just as the price drops, and a player would then press again.
        while not page.locator(".placed, .coach").count():
            page.keyboard.press("m")
            page.wait_for_timeout(100)
    assert match.log.filter(event__type="multiply").count() == 1
    with page.expect_response("**/no-socket/"):
        page.reload()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert site.logs().count("no WebSocket") == 1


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


def test_sockets_that_are_slow_to_return_after_an_outage_blame_no_proxy(phone, proxy):
    page = phone(ann := player(), table_of(ann, player(), hands=["r1 r2", "b1"]))
    reports = []
    page.on("request", lambda request: "no-socket" in request.url and reports.append(request))
    with page.expect_websocket() as opened:
        page.reload()
    opened.value.wait_for_event("framereceived")
    proxy.sockets = "refuse"
    proxy.cut()
    for _ in range(7):
        page.wait_for_event("websocket")
    assert reports == []
