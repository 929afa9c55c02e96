"""Checks that the locked packages install with no compiler, on each kind of machine that we promise."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.harness.site import ROOT

UV = str(ROOT / "scripts/uv")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
MACHINES = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
OLDEST_MACOS = "12.0"
# It is built from source on Macs, as plain Python.
BUILT = "autobahn"


def uv(*arguments: object, **environment: str) -> "subprocess.CompletedProcess[str]":
    command = [UV, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)


def lacking(folder: Path, machine: str, python: str) -> str:
    """uv's complaint, or nothing."""
    target = ["--python-platform", machine, "--python-version", python, "--target", folder / "none"]
    pins = folder / ("mac/pylock.toml" if "apple" in machine else "pylock.toml")
    tried = uv(
        "pip",
        "install",
        "--dry-run",
        "--no-build",
        *target,
        "-r",
        pins,
        MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS,
    )
    return f"{machine}, Python {python}: {tried.stderr}" if tried.returncode else ""


def builds_without_a_compiler(folder: Path) -> str:
    venv, nothing = folder / "venv", str(folder / "no-compiler")
    only_it = ["--frozen", "--no-dev", "--no-binary-package", BUILT, "--cache-dir", folder / "cache"]
    others = set(re.findall(r'^name = "(.*)"', (ROOT / "uv.lock").read_text(), re.MULTILINE)) - {BUILT}
    skipped = [f"--no-install-package={name}" for name in others]
    built = uv("sync", *only_it, *skipped, UV_PROJECT_ENVIRONMENT=str(venv), CC=nothing, CXX=nothing)
    is_there = any(venv.glob(f"lib/*/site-packages/{BUILT}/websocket"))
    return "" if is_there and not built.returncode else f"{BUILT} does not build: {built.stderr}"


def main() -> None:
    with TemporaryDirectory(prefix="rainbow-platforms-") as name:
        folder = Path(name)
        export = ["export", "--frozen", "--no-dev", "--no-emit-project", "--format", "pylock.toml"]
        uv(*export, "-o", folder / "pylock.toml").check_returncode()
        uv(*export, "--no-emit-package", BUILT, "-o", folder / "mac/pylock.toml").check_returncode()
        faults = [lacking(folder, machine, python) for machine in MACHINES for python in PYTHONS]
        if faults := list(filter(None, [*faults, builds_without_a_compiler(folder)])):
            sys.exit("\n".join(faults))
    print("The lock installs on every machine with no compiler.")


if __name__ == "__main__":
    main()
