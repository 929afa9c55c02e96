"""Cards, boxes, icons and names, for every template."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.present import words
from games.present.cards import face
from games.present.fragments import fragment, joined

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def card(code: str, spoken: bool = True) -> SafeString:
    return face(code, spoken)


@register.simple_tag
def cards(codes: str | tuple[str, ...]) -> SafeString:
    return joined(map(card, codes.split() if isinstance(codes, str) else codes))


@register.simple_tag
def boxes(pairs: str) -> SafeString:
    """From `background/word` pairs, for the rules page."""
    colors = (pair.split("/") for pair in pairs.split())
    return joined(fragment("multi-match/box.html", background=back, word=word) for back, word in colors)


@register.filter
def card_name(code: str) -> str:
    return words.card_name(code)


def _name_in(names: Mapping[str, Any]) -> Any:
    return lambda key: names.get(key, key)


register.filter("color_name", _name_in(words.COLORS))
register.filter("game_name", _name_in(words.GAMES))
register.filter("level_name", _name_in(words.LEVELS))
register.filter("signed", lambda value: words.signed(value, 0))
