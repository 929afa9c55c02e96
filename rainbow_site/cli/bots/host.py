"""Runs in a bot's own process, and makes a file's `choose(view)` answer JSON lines: host.py FILE SEED.

The student's own Python may run this, so it uses nothing of Rainbow's, and nothing newer than Python 3.9.
"""

from __future__ import annotations

import json
import os
import random
import re
import site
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
        print(json.dumps(answer, default=_plain), file=answers)

    try:
        choose = _load(path)
        if not callable(choose):
            return say(error="has no function choose(view).")
        say(ready=True)
        for line in questions:
            say(move=choose(json.loads(line)))
    except BaseException as error:
        say(error=_cause(error), details=_trace(error))


def _plain(value: Any) -> object:
    """numpy's numbers and arrays are the numbers and lists that they hold."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _load(path: Path) -> Callable[[Any], object] | None:
    sys.argv = [str(path)]
    # Before installed packages, but after Python's own modules, which a classmate's random.py would hide.
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    own = next((n for n, folder in enumerate(sys.path) if folder in installed), len(sys.path))
    sys.path.insert(own, str(path.parent))
    # As multiprocessing loads a script: pickles find it as __main__, but its `if __name__` part does not run.
    module = sys.modules["__main__"] = sys.modules["__mp_main__"] = ModuleType("__mp_main__")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    for defined in vars(module).values():
        if isinstance(defined, type) and defined.__module__ == "__mp_main__":
            defined.__module__ = "__main__"  # so that `python bot.py` can read what it pickles here
    return vars(module).get("choose")


def _cause(error: BaseException) -> str:
    if isinstance(error, EOFError) and str(error) == "EOF when reading a line":
        return "called input(), but a bot has no keyboard. All that it may know is in `view`."
    if isinstance(error, (SyntaxError, ValueError)) and re.search(
        "'utf-8' codec can't|source code .* null", str(error)
    ):
        return "has text that is not UTF-8. Save the file again, with UTF-8 as its encoding."
    if isinstance(error, ModuleNotFoundError):
        return (
            f"imports {error.name}, which is not installed in the Python that ran it, {sys.executable}. "
            "If `python bot.py` works, add `--python python` to run the bot with that one."
        )
    if isinstance(error, SystemExit):
        return "called exit() instead of returning a move."
    return f"crashed with {type(error).__name__}: {error!s:.300}"


def _trace(error: BaseException) -> list[str]:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    return "".join(report.format()).splitlines()[-40:]


if __name__ == "__main__":
    if sys.path[0] == str(Path(__file__).resolve().parent):  # or this folder's files would hide a bot's own
        del sys.path[0]
    main(Path(sys.argv[1]), sys.argv[2])
