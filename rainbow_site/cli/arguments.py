"""Argument types that the commands share."""

import argparse
import unicodedata
from collections.abc import Callable


def word(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lower()


def between(low: int, high: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not typed.strip().isdecimal() or not low <= int(typed) <= high:
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high:,}")
        return int(typed)

    return number
