from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from games.models import Match
from scripts.harness.browser import control
from tests.world import play_out


def test_a_guest_plays_the_daily_deal_and_shares_the_result(visit):
    page = visit(timezone_id="Pacific/Kiritimati", permissions=["clipboard-read"])
    control(page, "daily").click()
    page.wait_for_url("**/g/**")
    match = Match.objects.get(pk=page.url.split("/")[-2])
    assert str(match.day) == page.evaluate("new Date().toLocaleDateString('sv')")
    expect(page.locator("[data-fingerprint]")).to_have_attribute("data-fingerprint", match.fingerprint)
    play_out(match)
    expect(page.locator("[data-daily-streak]")).to_have_text("1")
    control(page, "share-daily").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"Rainbow daily deal {match.day}: ")
    assert match.seed not in page.content()
    control(page, "watch-par").click()
    expect(page.locator("#frame")).to_be_visible()


def test_a_first_visit_is_headed_with_the_visitors_own_date(visit):
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12"  # where it is not UTC's
    page = visit(path="/daily/", timezone_id=zone)
    expect(page.locator("time")).to_have_attribute("datetime", str(datetime.now(ZoneInfo(zone)).date()))
