"""Icons, names and slots, for every template, with whatever tags each game adds."""

from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from games.present import fragments, words
from games.present.registry import PRESENTERS

register = template.Library()
for presenter in PRESENTERS.values():
    register.tags |= presenter.library.tags
    register.filters |= presenter.library.filters


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def slot(context: Any, name: str) -> SafeString:
    """See `games.present.fragments`."""
    return conditional_escape(context[fragments.SLOTS][name])


register.simple_tag(lambda: PRESENTERS.values(), name="presenters")
register.filter("color_name", lambda color: words.COLORS[color])
register.filter("game_name", lambda slug: PRESENTERS[slug].name)
register.filter("level_name", lambda level: words.LEVELS.get(level, level))
register.filter("signed", lambda value: words.signed(value, 0))
register.filter("verbatim", words.verbatim)
