"""Rendering for the table, which is drawn for every seat after every move.

A fragment's template runs once for each language and set of options. What changes too often for that goes
into `slots`, which the template may print but not test, and which are filled in afterwards.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from html import escape
from secrets import token_hex
from typing import Any, ParamSpec, TypeVar

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
R = TypeVar("R")

# Random, so that no player's text can pass for a slot.
_MARK = token_hex(8)
_INDENTATION = re.compile(r" *\n\s*")
_language: ContextVar[str] = ContextVar("language", default="")


def render(template: str, context: dict[str, Any]) -> SafeString:
    return Engine.get_default().get_template(template).render(Context(context, use_l10n=False, use_tz=False))


def fragment(template: str, slots: Mapping[str, object] | None = None, /, **options: Hashable) -> SafeString:
    if slots is None:
        return _whole(_language.get() or get_language(), template, **options)
    pieces = list(_mould(_language.get() or get_language(), template, tuple(slots), **options))
    for place in range(1, len(pieces), 2):
        value = slots[pieces[place]]
        pieces[place] = f"{value}" if isinstance(value, (SafeString, int)) else escape(str(value))
    return SafeString("".join(pieces))


def remembered(draw: Callable[P, R]) -> Callable[P, R]:
    """For a part that most moves leave alone, or that every seat sees alike. Takes hashable arguments."""

    @lru_cache(maxsize=2048)
    def in_language(language: str, /, *args: Any, **kwargs: Any) -> R:
        return draw(*args, **kwargs)

    def recall(*args: Any, **kwargs: Any) -> R:
        return in_language(_language.get() or get_language(), *args, **kwargs)

    return recall


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """States the active language, because asking Django for it costs more than a fragment does."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@lru_cache(maxsize=4096)
def _whole(language: str, template: str, /, **options: Hashable) -> SafeString:
    return SafeString(_INDENTATION.sub("\n", render(template, options)))


@lru_cache(maxsize=4096)
def _mould(language: str, template: str, slots: tuple[str, ...], /, **options: Hashable) -> list[str]:
    """Fixed text and the names of slots, alternating."""
    marks = {name: f"{_MARK}{name}{_MARK}" for name in slots}
    return _INDENTATION.sub("\n", render(template, options | marks)).split(_MARK)
