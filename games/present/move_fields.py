"""The table's form, whether it came over the socket or over HTTP."""

import re
from collections.abc import Mapping
from typing import Any

from games.rules.protocol import Malformed

# What every table's form sends, whatever the game.
COMMON = {"do", "prompt", "move_id", "csrfmiddlewaretoken", "headers"}
MAX_PROMPT_DIGITS = 9


class MoveFields:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given

    def texts(self, name: str) -> list[str]:
        given = self.given.get(name, [])
        values = given if isinstance(given, list) else [given]
        if not all(type(value) in (str, int) for value in values):
            raise Malformed("That is not a move.")
        return [str(value).strip() for value in values if value != ""]

    def text(self, name: str) -> str:
        return values[-1] if (values := self.texts(name)) else ""

    def value(self, name: str) -> int | str | None:
        """A whole number where it reads as one."""
        text = self.text(name)
        return int(text) if text.isdecimal() and len(text) <= MAX_PROMPT_DIGITS else text or None

    def others(self) -> dict[str, Any]:
        names = (name for name in self.given if name not in COMMON and name not in ("type", "seat"))
        return {name: value for name in names if (value := self.value(name)) is not None}

    @property
    def move_id(self) -> str:
        """Empty without scripts."""
        if not re.fullmatch(r"[0-9a-z]{0,12}", move_id := self.text("move_id")):
            raise Malformed("That is not a move.")
        return move_id

    @property
    def prompt(self) -> int:
        if not isinstance(prompt := self.value("prompt"), int):
            raise Malformed("That is not a move.")
        return prompt
