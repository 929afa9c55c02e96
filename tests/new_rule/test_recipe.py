"""The first step of the recipe in docs/architecture.md, made on a copy of the source."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from scripts.harness.browser import control, play_to_end
from scripts.harness.site import ROOT, Site

LAST_RULE = "    rounds: int | None = 3\n"
NEW_RULE = '    whisper: Annotated[bool, OptionalRule("Whisper", "Play quietly.", record_format=2)] = False\n'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new-rule")
    shutil.copytree(ROOT / "games", folder / "games")
    options = folder / "games/rules/rainbow/options.py"
    options.write_text(options.read_text().replace(LAST_RULE, NEW_RULE + LAST_RULE))
    changed = Site(folder, {"RAINBOW_CPU_DELAY": "0"})
    changed.cwd = changed.parts["web0"].popen["cwd"] = folder  # so that this `games` is the one found
    try:
        changed.start()
        yield changed
        assert changed.run("verify").returncode == 0
    finally:
        changed.stop()


@pytest.mark.parametrize("chosen", [False, True])
def test_a_game_is_played_recorded_and_reviewed(site, chromium, chosen):
    with chromium.new_context(base_url=site.url, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_text("Options").first.click()
        page.get_by_text("Choose rules one by one").click()
        page.get_by_label("Whisper").set_checked(chosen)
        page.locator("[name=rounds]").fill("1")
        page.locator("[name=seats][value='2']").check()
        control(page, "play-cpu").click()
        play_to_end(page)
        record = json.loads(page.request.get(f"{page.url}record/").text())
        assert (record["format"], record["rules"].get("whisper")) == ((2, True) if chosen else (1, None))
        page.goto(f"{page.url}review/")
        expect(page.get_by_role("heading", name="Review")).to_be_visible()
        expect(page.locator(".winning")).to_have_count(0 if chosen else 1)
        expect(page.get_by_text("cannot judge the chance of winning under Whisper")).to_have_count(
            int(chosen)
        )
