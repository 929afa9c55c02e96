"""Argument types that the commands share."""

import argparse
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address


def word(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lower()


def address(typed: str) -> str:
    """An IPv6 address may come in brackets."""
    host = word(typed).strip("[]")
    try:
        return str(IPv6Address(host)) if ":" in host else host.encode("idna").decode()
    except ValueError:
        raise argparse.ArgumentTypeError(
            "must be an address with no port, such as 127.0.0.1 or ::1"
        ) from None


def seconds(typed: str) -> float:
    with suppress(ValueError):
        if 0 < float(word(typed)) <= 3600:
            return float(word(typed))
    raise argparse.ArgumentTypeError("must be a number of seconds, above 0 and at most 3,600")


def printable(text: str) -> str:
    """Without the control characters that could drive a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def between(low: int, high: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not typed.strip().isdecimal() or not low <= int(typed) <= high:
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high:,}")
        return int(typed)

    return number
