import pytest
from playwright.sync_api import expect

from scripts.harness.browser import control
from tests.live.pages import NARROW, faults
from tests.world import act, play_out, player, table_of


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_player_tries_another_move_without_scripts(visit, theme):
    match = table_of(ann := player(), "hard", hands=["r5 g5", "r1 b2"], mode="cpu")
    act(ann, match, "play", cards=["r5"])
    path = f"/g/{play_out(match).pk}/review/"
    page = visit(ann, path, java_script_enabled=False)
    control(page, "try-again").first.press("Enter")
    page.get_by_role("link", name="Play red 5, green 5").first.click()
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_contain_text("Better, by about")
    assert not faults(visit(ann, page.url, color_scheme=theme, viewport=NARROW))
