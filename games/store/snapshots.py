"""A match's folded state, kept beside its log. It is only a cache."""

from functools import cache
from typing import Any
from zlib import crc32

from msgspec import DecodeError, inspect, msgpack

from games.catalog import GAMES


@cache
def shape_of(slug: str) -> int:
    return _shape(GAMES[slug].rules.state_type)


def columns(slug: str, state: Any, version: int) -> dict[str, Any]:
    return {"snapshot": msgpack.encode(state), "snapshot_version": version, "snapshot_shape": shape_of(slug)}


def read(slug: str, shape: int, snapshot: bytes | memoryview) -> Any:
    """None if it is damaged, or was made for a state with other fields."""
    if shape != shape_of(slug):
        return None
    try:
        return msgpack.decode(snapshot, type=GAMES[slug].rules.state_type)
    except (DecodeError, TypeError):
        return None


def _shape(state_type: type) -> int:
    """Follows the state's fields, at any depth, so nobody has to remember to raise it."""
    return crc32(repr(inspect.type_info(state_type)).encode()) >> 1
