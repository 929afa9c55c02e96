"""Several people, each in a browser of their own."""

from playwright.sync_api import expect

from games.lobby.moderation import Ruling
from games.models import Match
from scripts.harness.browser import await_state, control, play_to_end, play_until, state_of, step
from tests.world import now_at, play_out, player, room_of, table_of


def sign_up(page, name):
    page.goto("/accounts/signup/?next=/friends/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("plum-kettle-41")
    page.get_by_role("button", name="Create an account").click()


def test_a_game_night(visit):
    host, friend, neighbour = visit(), visit(), visit(player())
    sign_up(host, "Hana")
    sign_up(friend, "たろう")
    host.get_by_label("Nickname").fill("たろう")
    control(host, "add-friend").click()
    control(friend, "accept-friend").click()
    expect(host.locator("#live")).to_contain_text("online")

    host.goto("/")
    control(host, "create-room").click()
    control(host, "invite").click()
    control(friend, "accept-invite").click()
    code = host.locator("[data-room-code]").inner_text()
    neighbour.get_by_label("Room ID").fill(f"{code[:3]} - {code[3:]}".lower())
    control(neighbour, "join-room").click()
    expect(control(host, "kick")).to_have_count(2)
    control(host, "more-settings").click()
    host.get_by_label("Rounds (1–10)").fill("1")
    host.get_by_label("None").check()
    expect(friend.locator("#live")).to_contain_text("No clock")

    control(host, "start").click()
    for page in (friend, neighbour):
        page.wait_for_url("**/g/**")
    friend.get_by_label("React", exact=True).click()
    friend.get_by_role("button", name="Hello!").click()
    expect(host.locator("#announcer")).to_contain_text("たろう: Hello!")
    play_to_end(host, friend, neighbour)

    first_game = host.url.split("/")[-2]
    control(friend, "rematch").click()
    expect(friend.locator("#tally tbody tr")).to_have_count(3)
    control(host, "rematch").click()
    for page in (host, friend, neighbour):
        page.wait_for_url(lambda url: "/g/" in url and first_game not in url)
        expect(page.locator("#progress")).to_have_text("Round 1 of 1")


def test_a_random_match_is_filled_with_cpus(visit):
    ann, bob = player(), player()
    pages = [visit(ann), visit(bob)]
    for page in pages:
        control(page, "random-match").click(no_wait_after=True)
    expect(pages[0].locator("#live")).to_contain_text(bob.nickname)
    for page in pages:
        expect(page.locator(".seat .portrait small")).to_have_text(["CPU", "CPU"])
    play_until(pages, lambda page: state_of(page) == "round-over")
    play_out(Match.objects.get(seats__user=ann))
    expect(pages[0].locator(".rating")).to_have_count(2)


def test_the_next_player_becomes_host_with_no_reload(visit):
    ann, bob = player(), player()
    room = room_of(ann, bob)
    host, guest = visit(ann, room), visit(bob, room)
    control(host, "leave").click()
    expect(control(guest, "start")).to_be_visible()


def test_enter_in_a_setting_saves_it_and_starts_nothing(visit):
    room = room_of(ann := player())
    page = visit(ann, room)
    control(page, "more-settings").click()
    page.get_by_label("Rounds (1–10)").fill("7")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    room.refresh_from_db()
    assert (room.plan.options["rounds"], room.matches.count()) == (7, 0)


def test_a_second_tab_and_a_lost_network_resume_the_same_seat(visit):
    ann, bob = player(), player()
    match = table_of(ann, bob, hands=["r1 r2 r3", "r4 r5 r6"])
    first, second, other = visit(ann, match), visit(ann, match), visit(bob, match)
    first.wait_for_load_state("networkidle")  # so that its socket is open before the network goes
    step(first)
    await_state(second, "waiting")
    # Chromium's offline mode lets new sockets through, so they are led astray as well.
    first.evaluate(
        """() => { window.Real = WebSocket;
        WebSocket = class extends Real { constructor(url) { super(url.replace("/g/", "/x/")) } } }"""
    )
    first.context.set_offline(True)
    expect(first.get_by_text("Reconnecting")).to_be_visible()
    step(other)
    first.evaluate("() => { WebSocket = Real }")
    first.context.set_offline(False)
    expect(first.get_by_text("Reconnecting")).to_be_hidden()
    await_state(first, "your-turn")


def test_a_player_who_left_can_take_the_seat_back(visit):
    ann, bob = player(), player()
    match = table_of(bob, ann, hands=["r1 r2", "r4 r5"])
    page = visit(ann, match)
    page.get_by_label("Menu").click()
    control(page, "leave").click()
    control(page, "confirm-leave").click()
    control(page, "resume").click()
    control(page, "back").click()
    expect(control(page, "back")).to_be_hidden()
    assert not now_at(match).seats[1].away


def test_those_affected_by_a_moderator_see_why_at_once(visit):
    ann, bob, admin = player(), player(), player(is_staff=True, is_superuser=True)
    match = table_of(ann, bob, hands=["r1 r2", "r4 r5"])
    suspended, stopped = visit(ann, match), visit(bob, match)
    page = visit(admin, f"/admin/accounts/user/{ann.pk}/change/", viewport={"width": 1280, "height": 800})
    page.get_by_role("button", name="Suspend", exact=True).click()
    page.get_by_label("Reason").fill("Stalling")
    page.get_by_role("button", name="Suspend").click()
    expect(suspended.get_by_role("heading", name="suspended")).to_be_visible()
    Ruling(admin, "Called off").stop_game(match)
    expect(stopped.get_by_text("Called off")).to_be_visible()
