"""Typed reads of untrusted JSON objects. A null counts as absent."""

from collections.abc import Collection, Mapping
from typing import Any

from games.rules.protocol import Malformed

Fields = Mapping[str, Any]


def whole_number(fields: Fields, key: str, low: int, high: int, default: int | None = None) -> int:
    value = fields.get(key)
    if value is None:
        value = default
    if type(value) is not int or not low <= value <= high:
        raise Malformed(
            "“%(key)s” must be a whole number from %(low)s to %(high)s.", key=key, low=low, high=high
        )
    return value


def flag(fields: Fields, key: str) -> bool:
    value = fields.get(key)
    if value is not None and not isinstance(value, bool):
        raise Malformed("“%(key)s” must be true or false.", key=key)
    return bool(value)


def one_of(fields: Fields, key: str, allowed: Collection[str]) -> str:
    value = fields.get(key)
    if not isinstance(value, str) or value not in allowed:
        raise Malformed("“%(key)s” must be one of: %(allowed)s.", key=key, allowed=", ".join(allowed))
    return value


def text(fields: Fields, key: str, default: str | None = None) -> str:
    value = fields.get(key)
    if value is None:
        value = default
    if not isinstance(value, str):
        raise Malformed("“%(key)s” must be text.", key=key)
    # JSON can spell a lone surrogate, which no page or terminal can print.
    return value.encode(errors="replace").decode()


def seat_of(event: Fields, seats: int) -> int:
    return whole_number(event, "seat", 0, seats - 1)
