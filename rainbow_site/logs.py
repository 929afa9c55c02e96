"""Keeps the addresses that open a door out of the log, whichever library writes them."""

import logging
import re

_KEY_IN_PATH = re.compile(
    r"(/(?:screen|cup|beat|r|f|replays|highlights|new-password/\w+)/)[\w:%-]+", re.IGNORECASE
)
_QUERY = re.compile(r"(/[\w/…-]*\?)[^\s'\"]+")


class DiscreetFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return _QUERY.sub(r"\1…", _KEY_IN_PATH.sub(r"\1…", super().formatMessage(record)))
