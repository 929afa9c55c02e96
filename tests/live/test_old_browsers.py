"""What Safari 16 lacks, simulated in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness.browser import control
from scripts.harness.site import ROOT
from tests.world import player, table_of

TOO_NEW = re.compile(
    r"popover[-t =>]|Popover|\((width|height) *[<>]|\(scripting|checkVisibility|color-mix"
    r"|(?<!none;\n)  user-select"
)
SAFARI_16 = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"])
  delete HTMLElement.prototype[name];
for (const name of ["checkVisibility", "moveBefore", "setHTMLUnsafe"]) delete Element.prototype[name];
delete Document.parseHTMLUnsafe; delete Document.prototype.startViewTransition; delete Promise.withResolvers;
delete AbortSignal.any; delete Object.groupBy; delete URL.canParse; delete window.navigation;
AudioContext = class extends AudioContext { constructor() { super(); window.audio = this } };
"""


def test_nothing_is_written_that_safari_16_cannot_read():
    files = [
        *ROOT.glob("static/css/**/*.css"),
        *ROOT.glob("static/js/**/*.js"),
        *ROOT.glob("templates/**/*.html"),
    ]
    assert files
    assert [(file.name, found[0]) for file in files if (found := TOO_NEW.search(file.read_text()))] == []


@pytest.fixture
def table(visit):
    def sit(**options):
        page = visit(ann := player(), "/healthz", **options)
        page.add_init_script(SAFARI_16)
        page.goto(table_of(ann, player(), hands=["r1 r2 r3", "r4 r5 r6"]).get_absolute_url())
        return page

    return sit


def test_the_menu_the_reactions_and_the_keys_work(table):
    page = table()
    expect(page.locator(".menu:visible")).to_have_count(0)
    page.get_by_label("Menu").press("Enter")
    expect(control(page, "leave")).to_be_visible()
    page.keyboard.press("Escape")
    expect(control(page, "leave")).to_be_hidden()
    page.get_by_label("Menu").click()
    page.get_by_label("React", exact=True).click()
    page.get_by_role("button", name="Hello!").click()
    expect(page.locator("#announcer")).to_contain_text("Hello!")
    expect(page.locator(".menu:visible")).to_have_count(0)
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("You played red 1")


def test_the_menu_needs_no_scripts(table):
    page = table(java_script_enabled=False)
    expect(control(page, "leave")).to_be_hidden()
    page.get_by_label("Menu").click()
    expect(page.locator(".scripted:visible")).to_have_count(0)
    control(page, "leave").click()
    control(page, "confirm-leave").click()
    expect(control(page, "resume")).to_be_visible()


def test_suspended_sound_comes_back(table):
    page = table()
    page.locator("#log").click()
    page.evaluate("audio.suspend()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => audio.state === 'running'")
