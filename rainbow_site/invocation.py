"""The command as it was really run, so that a message can name one that works."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def own_command() -> str:
    program = Path(sys.argv[0])
    # Set by scripts/rainbow, which this process has replaced.
    if wrapper := os.environ.get("RUN_AS_RAINBOW"):
        return quoted(wrapper)
    if program.name == "manage.py":
        return quoted(sys.executable, sys.argv[0])
    if program.parent.name == "rainbow_site":
        return quoted(sys.executable, "-m", "rainbow_site")
    if program.stem != "rainbow" or not program.parent.name:
        return "rainbow"
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        return "uv run rainbow"
    on_path = shutil.which("rainbow")
    return "rainbow" if on_path and Path(on_path).parent == program.parent else quoted(sys.argv[0])
