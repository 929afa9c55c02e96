"""The site's own words, in every language that it speaks."""

from functools import cache

from django.conf import settings
from django.utils import translation


@cache
def in_every_language(*messages: str) -> frozenset[str]:
    found: set[str] = set()
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            found.update(map(translation.gettext, messages))
    return frozenset(found)
