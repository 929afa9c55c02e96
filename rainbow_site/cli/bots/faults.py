"""Tells a bot's author what went wrong, and saves the position."""

import json
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from games.bots.self_play import Foul
from rainbow_site.cli.arguments import printable
from rainbow_site.cli.bots.entrants import Entrant
from rainbow_site.cli.bots.process import Broken
from rainbow_site.invocation import own_command, quoted

FOLDER = Path("arena-faults")


class Fault(Exception):
    def __init__(self, entrant: Entrant, error: Foul | Broken, flags: Sequence[str] = ()) -> None:
        super().__init__(f"{entrant.name} {printable(str(error))}")
        self.entrant, self.flags = entrant, flags
        self.foul = error if isinstance(error, Foul) else None  # None if it never started
        broken = error if isinstance(error, Broken) else error.__cause__
        self.details = broken.details if isinstance(broken, Broken) else ()
        self.hung = isinstance(broken, Broken) and broken.hung

    def in_full(self) -> str:
        return "\n".join([str(self), *(f"    {printable(line):.300}" for line in self.details)])


def report(fault: Fault) -> str:
    if not (foul := fault.foul):
        return fault.in_full()
    try:
        saved = _save(fault.entrant, json.dumps(foul.record.as_json()))
    except OSError as error:
        return f"{fault.in_full()}\nThe position could not be saved in {FOLDER}: {error.strerror}."
    command = ["advise", str(saved), "--bot", str(fault.entrant.path)]
    command += [] if foul.in_turn else ["--out-of-turn", str(foul.seat)]
    again = printable(f"{own_command()} {quoted(*command, *fault.flags)}")
    return f"{fault.in_full()}\nThe position is saved in {saved}\nTo try it again: {again}"


def _save(entrant: Entrant, record: str) -> Path:
    FOLDER.mkdir(exist_ok=True)
    stem = re.sub(r"\W+", "-", entrant.name.removesuffix(".py")).strip("-")[-40:] or "bot"
    path = next(path for number in count(1) if not (path := FOLDER / f"{stem}-{number}.json").exists())
    path.write_text(f"{record}\n", encoding="utf-8")
    return path
