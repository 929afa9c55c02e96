import subprocess
import sys

from playwright.sync_api import expect

from scripts.harness.browser import await_state, control, step
from scripts.harness.site import ROOT, running_site


def test_a_wheel_installed_outside_the_checkout_runs_both_games(tmp_path, chromium):
    def uv(*arguments):
        subprocess.run([ROOT / "scripts/uv", *arguments, "--quiet"], check=True, cwd=tmp_path)

    uv("build", ROOT, "--out-dir", tmp_path)
    uv("venv", "venv", "--python", sys.executable)
    uv(
        "export",
        "--project",
        ROOT,
        "--frozen",
        "--no-emit-project",
        "--no-hashes",
        "-o",
        tmp_path / "pins.txt",
    )
    uv("pip", "install", "--python", "venv", "--constraints", "pins.txt", *tmp_path.glob("*.whl"))
    with (
        running_site({"RAINBOW_CPU_DELAY": "0"}, command=[str(tmp_path / "venv/bin/rainbow")]) as site,
        chromium.new_context(base_url=site.url, locale="ja") as context,
    ):
        page = context.new_page()
        page.goto("/")
        page.get_by_text("ルールと").first.click()
        page.get_by_role("radio", name="つよい").check()
        control(page, "play-cpu").click()
        for _ in range(2):
            await_state(page, "your-turn")
            step(page)
        page.goto("/")
        control(page, "play-multi-match").click()
        control(page, "start").click()
        expect(page.locator(".box[role=img]").nth(1)).to_be_visible(timeout=15_000)
