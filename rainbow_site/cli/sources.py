"""Splits files and standard input into the text of single records."""

import io
import json
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

from games.rules import record
from games.rules.protocol import Malformed
from games.rules.record import BadRecord

# A source that cannot be read is answered like a bad record, so the other files still get their turn.
Source = str | BadRecord

_EVENTS_KEY = re.compile(r'"events"\s*:')


def read_sources(name: str) -> Iterator[Source]:
    try:
        if name == "-":
            yield from _nonblank(
                _lines(_as_text(io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))))
            )
        else:
            with Path(name).open("rb") as file:
                yield from _records_in_file(_as_text(file))
    except OSError as error:
        yield BadRecord(Malformed("Cannot read %(name)s: %(why)s.", name=name, why=error.strerror))


def _as_text(stream: io.BufferedReader) -> TextIO:
    # A stray byte spoils only its own line, not the records after it.
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), errors="replace")


def _lines(text: TextIO) -> Iterator[str]:
    """Cuts each line just past the size limit, so an enormous one is refused without being held."""
    while line := text.readline(record.MAX_BYTES + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(record.MAX_BYTES)


def _nonblank(lines: Iterator[str]) -> Iterator[str]:
    return (line for line in lines if line.strip(" \t\r\n\ufeff"))


def _records_in_file(text: TextIO) -> Iterator[str]:
    lines = _lines(text)
    held: list[str] = []
    size = 0
    for line in lines:
        held.append(line)
        size += len(line)
        if len(held) == 1 and _is_whole_record(line):
            break
        # The first line is left out, so that the records after an oversized one are still seen.
        if size - len(held[0]) > record.MAX_BYTES:
            break
    if _is_json_lines(list(_nonblank(iter(held)))):
        yield from _nonblank(chain(held, lines))
    else:
        yield "".join(held)


def _is_json_lines(lines: list[str]) -> bool:
    """Tells the two layouts apart by their brackets, so that broken records are still split rightly."""
    if len(lines) > 1 and not _is_balanced(lines[0]) and _is_balanced("".join(lines)):
        return False
    return any(map(_is_whole_record, lines)) or (len(lines) > 1 and all(map(_is_balanced, lines)))


def _is_whole_record(line: str) -> bool:
    return line.lstrip(" \t\ufeff").startswith("{") and bool(_EVENTS_KEY.search(line)) and _is_balanced(line)


def _is_balanced(line: str) -> bool:
    return len(line) <= record.MAX_BYTES and sum(record.depth_changes(line)) == 0
