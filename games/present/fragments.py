"""Rendering for the table. Most of a table is the same from move to move, so its parts are cached."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def render(template: str, context: dict[str, Any]) -> SafeString:
    return Engine.get_default().get_template(template).render(Context(context, use_l10n=False, use_tz=False))


def fragment(template: str, **context: Hashable) -> SafeString:
    return _cached(get_language(), template, **context)


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))


@lru_cache(maxsize=8192)
def _cached(language: str, template: str, /, **context: Hashable) -> SafeString:
    return render(template, context)
