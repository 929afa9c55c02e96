"""Runs the record commands: in a process of their own, or, being much quicker, through `main`."""

import json
import sys
from pathlib import Path
from unittest.mock import patch

from rainbow_site.cli import main
from tests.records import position, rainbow_record

RAINBOW_COMMAND = str(Path(sys.executable).with_name("rainbow"))
OPENING = rainbow_record(position("r5 g5 b9", "b1 b2"))
ILLEGAL = rainbow_record(position("r5 g5 b9", "b1 b2"), {"type": "draw", "seat": 1})


def run(capsys, *arguments):
    """The exit status and the lines printed."""
    with patch.object(sys, "argv", ["rainbow", *map(str, arguments)]), patch.dict("os.environ"):
        status = main()
    return status, capsys.readouterr().out.splitlines()


def run_json(capsys, *arguments):
    status, lines = run(capsys, *arguments, "--json")
    return status, [json.loads(line) for line in lines]


def saved(folder, *records):
    """Each record on a line; text is written as it is."""
    path = folder / "records.jsonl"
    lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path
