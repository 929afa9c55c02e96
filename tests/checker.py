"""The seal's checker, as docs/seal.md prints it."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


CHECKER = re.search(r"```python\n(.*?)```", (ROOT / "docs/seal.md").read_text(), re.DOTALL)[1]


def run_checker(record, folder):
    """As the docs print it, and isolated from every installed package."""
    (folder / "record.json").write_text(json.dumps(record))
    command = [sys.executable, "-I", "-S", "-c", CHECKER, "record.json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
