"""Finds the programs that the tests need. As a command, it first fetches those that this machine lacks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.harness.site import ROOT

TOOLS = ROOT / ".tools"
NO_CHROMIUM = (
    "Browser tests need Chromium. Install Chrome, or on Debian: apt-get install chromium-headless-shell"
)
NO_COMPILER = "The training's tests need a C compiler. On Debian: apt-get install gcc libc6-dev"
# The headless shell needs half the CPU of the whole browser.
CHROMIUMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def find_chromium() -> str | None:
    fetched = [
        str(file) for file in TOOLS.glob("browsers/*/*/*headless[-_]shell") if _runs(file, "--version")
    ]
    return next(filter(None, map(shutil.which, (*CHROMIUMS, MAC_CHROME, *fetched))), None)


def find_compiler() -> list[str] | None:
    zig = TOOLS / "zig/ziglang/zig"
    return ["cc"] if _runs("cc", "--version") else [str(zig), "cc"] if zig.exists() else None


def _runs(*command: str | Path, **environment: str) -> bool:
    try:
        return not subprocess.run(command, env=os.environ | environment, capture_output=True).returncode
    except OSError:
        return False


def _fetch_chromium() -> None:
    if os.geteuid() == 0 and _runs("apt-get", "update"):
        _runs(
            "apt-get",
            "install",
            "-y",
            "--no-install-recommends",
            CHROMIUMS[0],
            DEBIAN_FRONTEND="noninteractive",
        )
    if not find_chromium():
        install = [sys.executable, "-m", "playwright", "install", CHROMIUMS[0]]
        _runs(*install, PLAYWRIGHT_BROWSERS_PATH=str(TOOLS / "browsers"))


def _fetch_compiler() -> None:
    """Zig's makers publish it on PyPI, and it compiles C."""
    _runs(ROOT / "scripts/uv", "pip", "install", "--target", TOOLS / "zig", "ziglang")


def main() -> None:
    for name, find, fetch, remedy in (
        ("Chromium", find_chromium, _fetch_chromium, NO_CHROMIUM),
        ("a C compiler", find_compiler, _fetch_compiler, NO_COMPILER),
    ):
        if not find():
            print(f"Fetching {name}.", flush=True)
            fetch()
            if not find():
                print(f"That failed, so some tests cannot run. {remedy}")


if __name__ == "__main__":
    main()
