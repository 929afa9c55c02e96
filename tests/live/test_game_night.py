"""An evening round one screen."""

from playwright.sync_api import expect

from games.kinds.room import starting
from games.lobby import screens, seating
from games.models import Room
from scripts.harness.browser import await_state, control
from tests.live.pages import NARROW, faults
from tests.world import play_out, player, room_of, table_in, table_of

TV = {"width": 1920, "height": 1080}
NAMES = ["Grandma Rose", "たろう", "Mum", "Leo"]
SMALLEST_NAME = "names => Math.min(...names.map(name => parseFloat(getComputedStyle(name).fontSize)))"


def smallest_name(tv):
    tv.wait_for_load_state()  # the names are there before the styles
    return tv.locator(".name:visible").evaluate_all(SMALLEST_NAME)


def arrive(visit, room, name):
    phone = visit(path=room)
    phone.locator("[name=nickname]").fill(name)
    control(phone, "join-room").click()
    expect(phone.locator("#people")).to_contain_text(name)
    return phone


def test_the_screen_needs_one_press_all_evening(visit):
    tv = visit(viewport=TV)
    control(tv, "game-night").click()
    room = Room.objects.get(code=tv.locator("[data-room-code]").inner_text())
    host, *_ = (arrive(visit, room, name) for name in NAMES[:3])
    expect(tv.locator(".guests .name")).to_have_text(NAMES[:3])
    assert smallest_name(tv) >= 40

    host.get_by_label("Party", exact=True).check()
    expect(tv.locator("#live")).to_contain_text("Seven-Zero")
    control(host, "start").click()
    await_state(tv, "waiting")
    expect(tv.locator(".seat")).to_have_count(3)
    assert smallest_name(tv) >= 40
    expect(tv.locator("[data-card]")).to_have_count(0)

    late = arrive(visit, room, NAMES[3])
    expect(tv.locator("#live")).to_contain_text(NAMES[3])
    play_out(table_in(room))
    await_state(tv, "game-over")
    expect(tv.locator("#tally li")).to_have_count(3)
    assert smallest_name(tv) >= 40
    control(host, "rematch").click()
    late.wait_for_url("**/g/**")
    expect(tv.locator(".seat")).to_have_count(4)
    assert "/screen/" in tv.url


def test_a_players_own_browser_is_sent_no_hand_as_a_screen_until_it_is_withdrawn(visit):
    ann, bob = player(), player()
    room = room_of(ann, bob)
    screens.open_for(room, ann)
    table_of(ann, bob, hands=["r1 r2", "b3 b4"], room=room)
    tv, frames = visit(ann, viewport=TV), []
    tv.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    tv.goto(f"/screen/{room.screen_token}/")
    phone = visit(ann, room)
    phone.locator('[data-card="r1"]').click()
    control(phone, "play").click()
    expect(tv.locator("#centre-words")).to_contain_text("red 1")
    assert any('id="table"' in frame for frame in frames)
    assert not any("data-card" in frame or "red 2" in frame for frame in frames)

    phone.get_by_label("Menu").click()
    control(phone, "room-controls").click()
    control(phone, "withdraw-screen").click()
    control(phone, "confirm-withdraw-screen").click()
    expect(tv.get_by_text("the host has withdrawn it").first).to_be_visible()


def test_an_upright_phone_as_the_screen_has_the_way_in_and_the_tally_below_the_table(visit):
    room = room_of(ann := player(), *(player() for _ in range(3)), options={"rounds": 1})
    screens.open_for(room, ann)
    match = starting.start(room, ann)
    screen = visit(path=f"/screen/{room.screen_token}/")

    def assert_below_the_table(part):
        table, below = (screen.locator(each).bounding_box() for each in ("#table", part))
        assert table["y"] + table["height"] <= below["y"] + 1
        expect(screen.locator(part)).to_be_in_viewport(ratio=0.99)

    assert_below_the_table(".qr")
    play_out(match)
    expect(screen.locator("#tally li")).to_have_count(4)
    assert_below_the_table("#tally")
    assert_below_the_table(".qr")


def test_presets_and_switches_keep_in_step(visit):
    room = room_of(ann := player())
    page = visit(ann, room)
    classic, teams = page.get_by_label("Classic", exact=True), page.locator("[name=teams]")
    classic.check()
    page.get_by_text("Choose rules one by one").click()
    expect(page.locator(".each-rule :checked")).to_have_count(4)
    teams.check()
    expect(classic).not_to_be_checked()
    expect(page.locator("#seats .badges")).to_contain_text("Teams")
    teams.uncheck()
    expect(classic).to_be_checked()
    expect(page.locator("#seats .badges")).not_to_contain_text("Teams")
    room.refresh_from_db()
    assert {key for key, on in room.plan.options.items() if on is True} == {
        "last_call",
        "catch",
        "challenge",
        "free_draw",
    }


def test_a_full_lobby_and_its_screen_are_accessible(visit):
    room = room_of(ann := player(), *(player() for _ in range(5)), options={"teams": True, "rounds": 1})
    seating.arrange(room, ann, by_hand=True)
    screens.open_for(room, ann)
    tv = visit(path=f"/screen/{room.screen_token}/", viewport=TV)
    found = faults(tv)
    match = starting.start(room, ann)
    await_state(tv, "waiting")
    found += faults(tv)
    play_out(match)
    expect(tv.locator("#tally")).to_be_visible()
    assert found + faults(tv) + faults(visit(ann, room, viewport=NARROW)) == []


def test_a_removal_asks_first_and_can_be_undone(visit):
    room = room_of(ann := player(), admits_guests=True)
    host, rose = visit(ann, room), arrive(visit, room, "Rose")
    host.get_by_label("More for Rose").click()
    expect(control(host, "kick")).to_be_visible()
    control(host, "kick").dblclick()
    control(host, "kick").click()
    arrive(visit, room, "Leo")
    expect(control(host, "kick")).to_have_count(2)
    host.locator('[data-action="confirm-kick"]:visible').click()
    expect(rose.get_by_role("heading", name="The host removed you")).to_be_visible()
    assert faults(host) + faults(rose) == []
    control(host, "let-back").click()
    expect(rose.locator("#people")).to_contain_text("Rose")
