"""Rendering for the table, which is drawn for every seat after every move.

A fragment's template runs once for each language and set of options. What changes too often for that goes
into `slots`, which the template may print but not test, and which are filled in afterwards.
"""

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
_HARMLESS = (SafeString, int, float)
_language: ContextVar[str] = ContextVar("language", default="")


def render(template: str, context: dict[str, Any]) -> SafeString:
    return Engine.get_default().get_template(template).render(Context(context, use_l10n=False, use_tz=False))


def fragment(template: str, slots: Mapping[str, object] | None = None, /, **options: Hashable) -> SafeString:
    if slots is None:
        return _whole(_language.get() or get_language(), template, **options)
    mould = _mould(_language.get() or get_language(), template, tuple(slots), **options)
    return SafeString(
        mould.format(*[v if isinstance(v, _HARMLESS) else escape(str(v)) for v in slots.values()])
    )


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
    return render(template, options)


@lru_cache(maxsize=4096)
def _mould(language: str, template: str, slots: tuple[str, ...], /, **options: Hashable) -> str:
    marks = {name: f"{_MARK}({place}){_MARK}" for place, name in enumerate(slots)}
    html = render(template, options | marks).replace("{", "{{").replace("}", "}}")
    return html.replace(f"{_MARK}(", "{").replace(f"){_MARK}", "}")
