"""Runs in a bot's own process, and makes a file's `choose(view)` answer JSON lines: host.py FILE SEED."""

import json
import os
import random
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any


def main(path: Path, seed: str) -> None:
    # The arena's two pipes move aside, so that neither print() nor input() can touch them.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    random.seed(seed)

    def say(**answer: object) -> None:
        print(json.dumps(answer, default=repr), file=answers)

    try:
        choose = _load(path)
        if not callable(choose):
            return say(error="has no function choose(view).")
        say(ready=True)
        for line in questions:
            say(move=choose(json.loads(line)))
    except BaseException as error:
        say(error=_cause(error), details=_trace(error))


def _load(path: Path) -> Callable[[Any], object] | None:
    sys.argv = [str(path)]
    # Last, so that a classmate's random.py beside the bot does not replace Python's.
    sys.path.append(str(path.parent))
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return vars(module).get("choose")


def _cause(error: BaseException) -> str:
    if isinstance(error, EOFError) and str(error) == "EOF when reading a line":
        return "called input(), but a bot has no keyboard. All that it may know is in `view`."
    if isinstance(error, (SyntaxError, ValueError)) and re.search(
        "'utf-8' codec can't|source code .* null", str(error)
    ):
        return "has text that is not UTF-8. Save the file again, with UTF-8 as its encoding."
    if isinstance(error, SystemExit):
        return "called exit() instead of returning a move."
    return f"crashed with {type(error).__name__}: {error!s:.300}"


def _trace(error: BaseException) -> list[str]:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    return "".join(report.format()).splitlines()[-40:]


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
