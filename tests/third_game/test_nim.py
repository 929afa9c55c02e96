import pytest
from playwright.sync_api import expect

from scripts.harness import inside
from scripts.harness.browser import control, state_of
from scripts.harness.site import running_site


@pytest.fixture(scope="module")
def site():
    settings = {"DJANGO_SETTINGS_MODULE": "tests.third_game.settings", "TEST_SERVER": "1"}
    with running_site(settings | {"RAINBOW_CPU_DELAY": "0"}) as running:
        yield running
        assert running.run("verify").returncode == 0


def remove(page, count):
    version = page.locator("#table").get_attribute("data-version")
    page.get_by_label("Count").fill(str(count))
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("#table")).not_to_have_attribute("data-version", version, timeout=20_000)


def test_it_is_played_against_a_cpu_and_watched_again(site, chromium):
    with chromium.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("link", name="Nim rules").click()
        expect(page.get_by_role("heading")).to_contain_text("sticks")
        page.go_back()
        page.get_by_role("button", name="Play Nim").click()
        expect(page.locator("#sticks")).to_have_css("font-size", "40px")
        while page.locator("[name=count], #ending").wait_for() or state_of(page) != "game-over":
            left = int(page.locator("#sticks").inner_text().split()[0])
            remove(page, left if left <= 3 else 3 if left > 4 else 1)
        expect(page.get_by_role("heading", name="You win!")).to_be_visible()
        control(page, "replay").click()
        page.get_by_label("Last move").click()
        expect(page.get_by_role("heading", name="Guest won")).to_be_visible()
        page.goto("/history/?game=nim")
        expect(page.locator(".games")).to_contain_text("Nim · CPU Match")


def test_it_is_chosen_and_played_in_a_room(site, chromium):
    (room,) = inside.call(site, "harness.seating.seat_rooms", tables=1, people=2)
    with chromium.new_context(base_url=site.url) as one, chromium.new_context(base_url=site.url) as other:
        for context, session in zip((one, other), room["sessions"], strict=True):
            context.add_cookies([{"name": "rainbow_session", "value": session, "url": site.url}])
            context.new_page().goto(room["path"])
        host, member = pages = [context.pages[0] for context in (one, other)]
        host.get_by_role("radio", name="Nim").check()
        host.get_by_label("Sticks").fill("4")
        host.get_by_label("None").check()
        expect(member.locator("#live")).to_contain_text("4 sticks", timeout=20_000)
        control(host, "start").click()
        for page in pages:
            page.wait_for_url("**/g/**")
        first, second = sorted(pages, key=lambda page: state_of(page) != "your-turn")
        remove(first, 1)
        remove(second, 3)
        expect(second.get_by_role("heading", name="You win!")).to_be_visible()
