import re
from dataclasses import MISSING, fields

from playwright.sync_api import expect

from games.kind import KINDS, Kind
from scripts.harness.browser import control, take_turn
from scripts.harness.site import ROOT, running_site


def test_it_is_offered_played_repeated_given_up_listed_and_verified(chromium):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.tiny_kind.settings", "TEST_SERVER": "1"}
    with running_site(settings) as site, chromium.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("button", name="Sprint").click()
        expect(control(page, "hint")).to_be_visible()
        take_turn(page)
        expect(page.get_by_text("That was a sprint.")).to_be_visible()
        with page.expect_navigation():
            page.get_by_role("button", name="Sprint again").click()
        second = page.url
        page.get_by_label("Menu").click()
        control(page, "leave").click()
        expect(page.get_by_text("The sprint is over.")).to_be_visible()
        with page.expect_navigation():
            control(page, "confirm-leave").click()
        page.goto(f"{second}replay/")
        expect(page.get_by_text("Nobody sees a sprint that was given up.")).to_be_visible()
        page.goto("/history/?mode=sprint")
        expect(page.locator(".games .outcome")).to_have_text(["Lost", "Won"])
        expect(page.locator(".games b").first).to_have_text("Rainbow · Sprint")
        assert site.run("makemigrations", "--check").returncode == site.run("verify").returncode == 0


def test_a_kind_has_no_default_to_fall_into():
    assert all(field.default is field.default_factory is MISSING for field in fields(Kind))


def test_shared_code_tests_for_no_kind_by_name():
    names = "|".join(KINDS)
    naming = re.compile(rf"""games\.kinds\.\w|kinds/\w+/|mode\w*\s*(==|!=|=|in)\s*[(\[]?["']({names})["']""")
    shared = [
        path
        for folder, pattern in (
            ("games", "*.py"),
            ("rainbow_site", "*.py"),
            ("accounts", "*.py"),
            ("templates", "*.html"),
        )
        for path in (ROOT / folder).rglob(pattern)
        if not {"kinds", "migrations"} & set(path.relative_to(ROOT).parts)
    ]
    assert len(shared) > 200
    assert [path for path in shared if naming.search(path.read_text())] == []
