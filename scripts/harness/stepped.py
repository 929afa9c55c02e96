"""The `rainbow` command, with a wall clock that can be stepped: $CLOCK_FILE holds its offset in seconds."""

import os
import sys
import threading
import time
from pathlib import Path

import time_machine

from rainbow_site.cli import main

COMMAND = (sys.executable, "-m", "scripts.harness.stepped")


def step(clock_file: Path, offset: float) -> None:
    draft = clock_file.with_suffix(".new")
    draft.write_text(str(offset))
    draft.replace(clock_file)


def _follow(clock_file: Path) -> None:
    offset = 0.0
    while True:
        if clock_file.exists() and (wanted := float(clock_file.read_text())) != offset:
            time_machine.travel(time.time() + wanted - offset).start()
            offset = wanted
        time.sleep(0.02)


if __name__ == "__main__":
    threading.Thread(target=_follow, args=[Path(os.environ["CLOCK_FILE"])], daemon=True).start()
    sys.exit(main())
