"""allauth's real Google provider, against a stand-in for Google on loopback."""

from contextlib import contextmanager
from itertools import count

import pytest
from playwright.sync_api import expect

from scripts.harness.browser import control
from scripts.harness.site import running_site
from tests.hosting.stand_in import settings_for, stand_in

PASSWORD = "plum-kettle-41"
PEOPLE = count(1001)
OLD_ACCOUNTS = f"""
from accounts.models import User
for name in ("Ann", "Bob", "Cat", "Dan", "Eve"):
    User.objects.create_user(name, password="{PASSWORD}")
User.objects.create_superuser("Host", password="{PASSWORD}")
"""
SESSIONS = """
from django.contrib.sessions.models import Session
print([session.get_decoded() for session in Session.objects.all()])
"""


@pytest.fixture(scope="module")
def google():
    with stand_in() as server:
        yield server


@pytest.fixture(autouse=True)
def new_person(google):
    google.person, google.filter_says = str(next(PEOPLE)), ""


@contextmanager
def site_with_old_accounts(google, migrated, **settings):
    with running_site(settings_for(google) | settings, database=migrated) as site:
        site.run("shell", "-c", OLD_ACCOUNTS).check_returncode()
        yield site


@pytest.fixture(scope="module")
def site(google, migrated):
    """The host has set the keys and nothing else."""
    with site_with_old_accounts(google, migrated) as running:
        yield running


@pytest.fixture
def page(site, chromium):
    with chromium.new_context(base_url=site.url) as context:
        yield context.new_page()


def become_a_stranger(page):
    page.goto("about:blank")  # or a request already sent could bring a cookie back
    page.context.clear_cookies()


def sign_in(page, answer="Allow"):
    become_a_stranger(page)
    page.goto("/friends/")
    expect(page.get_by_label("Password")).to_have_count(0)
    control(page, "google").click()
    page.get_by_role("link", name=answer).click()


def choose_nickname(page, nickname):
    page.get_by_label("Nickname").fill(nickname)
    page.get_by_role("button", name="Continue").click()
    expect(page).to_have_url("/friends/")


def give_password(page, name, password=PASSWORD):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def claim(page, name, password=PASSWORD):
    sign_in(page)
    page.get_by_role("link", name="I already have an account").click()
    give_password(page, name, password)


def connect(page):
    page.goto("/accounts/settings/")
    control(page, "connect-google").click()
    page.get_by_role("link", name="Allow").click()


def expect_signed_in(page, name):
    expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def test_signing_in_asks_for_a_nickname_once_and_keeps_nothing_personal(site, page, google):
    sign_in(page)
    assert set(google.scope.split()) == {"openid", "profile"}
    expect(page.get_by_label("Nickname")).to_have_value("")
    waiting = site.run("shell", "-v0", "-c", SESSIONS).stdout
    assert google.person in waiting
    assert "real" not in waiting.lower()
    choose_nickname(page, "にじ")
    sign_in(page)
    expect_signed_in(page, "にじ")
    # The files themselves, which also hold what was written and then replaced.
    stored = b"".join(file.read_bytes() for file in site.folder.glob("data/rainbow.sqlite3*"))
    assert "にじ".encode() in stored
    assert not [word for word in (b"Realname", b"real.name", b"real-token") if word in stored]


@pytest.mark.parametrize(("answer", "heading"), [("Deny", "was cancelled"), ("Forge", "did not work")])
def test_a_refusal_or_a_wrong_state_signs_nobody_in(page, answer, heading):
    sign_in(page, answer)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.goto("/friends/")
    expect(control(page, "google")).to_be_visible()


def test_someone_signed_out_brings_their_account_over_with_its_password(site, page):
    assert "give their password once" in site.run("check").stderr
    claim(page, "Ann", "not-the-password")
    expect(page.get_by_text("not correct")).to_be_visible()
    assert "Ann\t" in site.run("unconnected").stdout
    give_password(page, " ａｎｎ ")
    expect(page).to_have_url("/friends/")
    sign_in(page)
    expect_signed_in(page, "Ann")
    assert "Ann\t" not in site.run("unconnected").stdout


def test_a_password_opens_nothing_without_google_or_once_connected(page, google):
    page.goto("/accounts/google/claim/")
    expect(page).to_have_url("/accounts/login/")
    claim(page, "Bob")
    expect_signed_in(page, "Bob")
    google.person = str(next(PEOPLE))
    claim(page, "Bob")
    expect(page.get_by_text("a different Google account")).to_be_visible()
    page.goto("/friends/")
    expect(control(page, "google")).to_be_visible()


def test_an_account_made_by_mistake_gives_way_to_the_old_one(page):
    sign_in(page)
    choose_nickname(page, "Oops")
    page.goto("/accounts/settings/")
    expect(page.get_by_text("Looking for an older account")).to_be_visible()
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("nickname").fill("Oops")
    page.get_by_role("button", name="Delete my account").click()
    expect(page).to_have_url("/")
    claim(page, "Cat")
    expect_signed_in(page, "Cat")


def test_the_admin_keeps_a_password_and_connects_only_a_free_google_account(page, google):
    claim(page, "Dan")
    become_a_stranger(page)
    page.goto("/admin/")
    give_password(page, "Host")
    connect(page)
    expect(page.get_by_text("belongs to another player")).to_be_visible()
    expect_signed_in(page, "Host")
    google.person = str(next(PEOPLE))
    connect(page)
    expect(page.get_by_text("Google is connected.", exact=True)).to_be_visible()
    sign_in(page)
    expect_signed_in(page, "Host")


def test_with_passwords_turned_off_none_is_taken_and_the_host_is_warned(google, migrated, chromium):
    with (
        site_with_old_accounts(google, migrated, RAINBOW_PASSWORD_LOGIN="off") as site,
        chromium.new_context(base_url=site.url) as context,
    ):
        assert "5. RAINBOW_PASSWORD_LOGIN is off, so they are locked out" in site.run("check").stderr
        page = context.new_page()
        sign_in(page)
        expect(page.get_by_label("Nickname")).to_be_visible()
        expect(page.get_by_role("link", name="I already have an account")).to_have_count(0)
        page.goto("/accounts/google/claim/")
        expect(page).to_have_url("/accounts/login/")


def test_a_wrong_secret_is_named_in_the_log_and_passwords_left_on_still_work(google, migrated, chromium):
    settings = {"GOOGLE_CLIENT_SECRET": "mistyped-9f2", "RAINBOW_PASSWORD_LOGIN": "on"}
    with (
        site_with_old_accounts(google, migrated, **settings) as site,
        chromium.new_context(base_url=site.url) as context,
    ):
        page = context.new_page()
        page.goto("/accounts/login/")
        give_password(page, "Eve")
        connect(page)
        expect(page.get_by_role("heading", name="did not work")).to_be_visible()
        assert "GOOGLE_CLIENT_SECRET is wrong" in site.logs()
        assert "mistyped-9f2" not in site.logs()
        assert site.run("check").stderr == ""


def test_a_guest_who_continues_with_google_keeps_their_room(google, migrated, chromium):
    with (
        site_with_old_accounts(google, migrated, RAINBOW_GUESTS="on") as site,
        chromium.new_context(base_url=site.url) as context,
    ):
        page = context.new_page()
        page.goto("/rooms/new/")
        page.get_by_label("Your name").fill("Rose")
        control(page, "create-room").click()
        code = page.locator("[data-room-code]").inner_text()
        page.goto("/friends/")
        control(page, "google").click()
        page.get_by_role("link", name="Allow").click()
        choose_nickname(page, "Rose")
        page.goto(f"/r/{code}/")
        expect(control(page, "start")).to_be_visible()


def test_a_second_try_after_cancelling_leads_where_the_first_would_have(google, migrated, chromium):
    with site_with_old_accounts(google, migrated) as site, chromium.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto("/friends/")
        for answer in ("Deny", "Allow"):
            control(page, "google").click()
            page.get_by_role("link", name=answer).click()
        choose_nickname(page, "Second try")
        page.wait_for_url("**/friends/")


@pytest.mark.parametrize("kind", ["text/html", "application/json"])
def test_an_answer_that_is_not_json_is_logged_as_that(site, page, google, kind):
    google.filter_says, before = kind, site.logs().count("not Google's JSON")
    sign_in(page)
    expect(page.get_by_role("heading", name="did not work")).to_be_visible()
    assert site.logs().count("not Google's JSON") == before + 1


def test_inside_line_the_page_offers_the_usual_browser(site, page, chromium):
    page.goto("/friends/")
    expect(control(page, "leave-line")).to_have_count(0)
    with chromium.new_context(base_url=site.url, user_agent="Mozilla/5.0 Mobile Safari Line/14.1.0") as line:
        (inside := line.new_page()).goto("/friends/")
        link = "/accounts/login/?next=/friends/&openExternalBrowser=1"
        expect(control(inside, "leave-line")).to_have_attribute("href", link)
