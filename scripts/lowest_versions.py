"""Runs the site on the lowest version that pyproject.toml allows of each direct dependency."""

import gzip
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, expect, sync_playwright

from scripts.harness.browser import await_state, control, launch, step
from scripts.harness.site import ROOT, Site, running_site
from scripts.harness.stores import own_stores


def install(venv: Path) -> list[str]:
    """Returns the `rainbow` command of the new environment."""
    uv = [str(ROOT / "scripts/uv"), "--quiet"]
    subprocess.run([*uv, "venv", venv, "--python", sys.executable], check=True)
    lowest = ["--resolution", "lowest-direct"]
    # With the project named as a package, its own dependencies would not count as direct.
    subprocess.run(
        [*uv, "pip", "install", "--python", venv, *lowest, "-r", ROOT / "pyproject.toml"], check=True
    )
    subprocess.run([*uv, "pip", "install", "--python", venv, "--no-deps", ROOT], check=True)
    return [str(venv / "bin/rainbow")]


def require(site: Site, command: str) -> None:
    done = site.run(command)
    if done.returncode:
        sys.exit(f"`rainbow {command}` failed on the lowest versions:\n{done.stdout}{done.stderr}")


def verify_release(database: Path, folder: Path, rainbow: list[str]) -> None:
    (folder / "data").mkdir(parents=True)
    (folder / "data/rainbow.sqlite3").write_bytes(gzip.decompress(database.read_bytes()))
    for command in ("migrate", "verify"):
        require(Site(folder, {}, command=rainbow), command)


def sign_up_and_play(chromium: Browser, rainbow: list[str], settings: Mapping[str, str]) -> None:
    with (
        running_site({"RAINBOW_CPU_DELAY": "0", **settings}, command=rainbow) as site,
        chromium.new_context(base_url=site.url) as context,
    ):
        try:
            page = context.new_page()
            page.goto("/accounts/signup/")
            page.locator("[name=username]").fill("Ann")
            page.locator("[name=password1]").fill("plum-kettle-41")
            page.keyboard.press("Enter")
            expect(page).to_have_url("/", timeout=20_000)
            control(page, "play-cpu").click()
            for _ in range(3):
                await_state(page, "your-turn")
                step(page)
        finally:
            print(logs := site.logs())
    if "Traceback" in logs:
        sys.exit("The site logged an exception on the lowest versions.")


def main() -> None:
    with TemporaryDirectory(prefix="rainbow-lowest-") as name:
        folder = Path(name)
        rainbow = install(folder / "venv")
        for database in ROOT.glob("tests/releases/*/database.sqlite3.gz"):
            verify_release(database, folder / database.parent.name, rainbow)
        with sync_playwright() as playwright, own_stores() as stores:
            chromium = launch(playwright)
            sign_up_and_play(chromium, rainbow, {})
            sign_up_and_play(chromium, rainbow, stores.environment)
    print("The lowest allowed versions work.")


if __name__ == "__main__":
    main()
