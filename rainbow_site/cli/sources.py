"""Splits files and standard input into the text of single records."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from games.rules import record
from games.rules.protocol import Malformed
from games.rules.record import BadRecord

# A source that cannot be read is answered like a bad record, so the other files still get their turn.
Source = str | BadRecord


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
    """It is one record, unless it is not JSON as a whole and has a line that is a record."""
    head = text.read(record.MAX_BYTES + 1)
    ahead = [*io.StringIO(head + next(_lines(text), "")), *islice(_lines(text), 1)]
    if _as_json(head) is None and any(map(_is_a_record, ahead)):
        yield from _nonblank(chain(ahead, _lines(text)))
    else:
        yield head


def _as_json(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text.lstrip("\ufeff"))
    return None


def _is_a_record(line: str) -> bool:
    return (
        line.lstrip("\ufeff ").startswith("{")
        and isinstance(data := _as_json(line), dict)
        and "events" in data
    )
