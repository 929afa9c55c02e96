"""Rendering for the table, which is drawn for every seat after every move.

A fragment's template runs once for each language and context, and is then cached. What changes too often
for that goes into a `{% slot name %}`, which is filled in afterwards and can be neither tested nor filtered.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from html import escape
from secrets import token_hex
from typing import Any, ParamSpec, TypeVar

from django.template import Context, Engine, TemplateSyntaxError
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
R = TypeVar("R")

SLOTS = "slots for the tag"  # a key that no template can spell
# Random, so that no player's text can pass for a slot.
_MARK = token_hex(8)
_LAYOUT = re.compile(r"[ \n]{2,}|\n")
_language: ContextVar[str] = ContextVar("language", default="")
_caches: list[Any] = []


def render(template: str, context: dict[str, Any]) -> SafeString:
    html = Engine.get_default().get_template(template).render(Context(context, use_l10n=False, use_tz=False))
    return SafeString(_LAYOUT.sub(" ", html).strip())


def fragment(template: str, slots: Mapping[str, object] | None = None, /, **context: Hashable) -> SafeString:
    language = _language.get() or get_language()
    if slots is None:
        return _without_slots(language, template, **context)
    pieces = list(_around_slots(language, template, tuple(slots), **context))
    for place in range(1, len(pieces), 2):
        value = slots[pieces[place]]
        if isinstance(value, SafeString) or value == "":
            pieces[place] = value
        else:
            pieces[place] = str(value) if isinstance(value, int) else escape(str(value))
    return SafeString("".join(pieces))


def cached_per_language(draw: Callable[P, R]) -> Callable[P, R]:
    """For a part that most moves leave alone, or that every seat sees alike. Takes hashable arguments."""

    @lru_cache(maxsize=4096)
    def in_language(language: str, /, *args: Any, **kwargs: Any) -> R:
        return draw(*args, **kwargs)

    def cached(*args: Any, **kwargs: Any) -> R:
        return in_language(_language.get() or get_language(), *args, **kwargs)

    _caches.append(in_language)
    return cached


def clear_caches() -> None:
    for cache in (*_caches, _without_slots, _around_slots):
        cache.cache_clear()


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """States the active language, because asking Django for it costs more than a fragment does."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@lru_cache(maxsize=4096)
def _without_slots(language: str, template: str, /, **context: Hashable) -> SafeString:
    return render(template, context)


@lru_cache(maxsize=4096)
def _around_slots(language: str, template: str, slots: tuple[str, ...], /, **context: Hashable) -> list[str]:
    """Fixed text and the names of slots, alternating."""
    misused: list[str] = []
    # Django would swallow an error inside `{% if %}`, so each misuse is only noted.
    traps = {name: SimpleLazyObject(partial(misused.append, name)) for name in slots}
    marks = {name: f"{_MARK}{name}{_MARK}" for name in slots}
    pieces = render(template, traps | context | {SLOTS: marks}).split(_MARK)
    if misused or any(_MARK in piece.lower() for piece in pieces):
        raise TemplateSyntaxError(
            f"{template} may use {', '.join(misused or slots)} only in a plain slot tag."
        )
    return pieces
