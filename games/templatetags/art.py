"""Icons, names and slots, for every template, with whatever tags each game or kind adds."""

from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from accounts.models import User
from games.kind import KINDS, Kind
from games.lobby import door
from games.models import Room
from games.present import fragments, words
from games.present.registry import PRESENTERS, offered

register = template.Library()
for library in [each.library for each in PRESENTERS.values()] + [
    kind.parts.library for kind in KINDS.values()
]:
    register.tags |= library.tags
    register.filters |= library.filters


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def slot(context: Any, name: str) -> SafeString:
    """See `games.present.fragments`."""
    return conditional_escape(context[fragments.SLOTS][name])


@register.simple_tag(takes_context=True)
def kind_part(context: Any, kind: Kind | None, name: str) -> SafeString:
    """A place in a shared page for what this kind of match adds, if it has a template of this name."""
    return _part(context, kind.parts.templates, name) if kind else SafeString()


@register.simple_tag(takes_context=True)
def every_kinds_part(context: Any, name: str) -> SafeString:
    folders = dict.fromkeys(kind.parts.templates for kind in KINDS.values())
    return fragments.joined(_part(context, folder, name) for folder in folders)


@register.simple_tag
def may_rule(room: Room, user: User) -> bool:
    """Whether, as its host, they have a say over who belongs."""
    return door.keeper_of(room) in (None, user)


def _part(context: Any, folder: str, name: str) -> SafeString:
    try:
        part = context.template.engine.get_template(f"{folder}/{name}.html")
    except template.TemplateDoesNotExist:
        return SafeString()
    with context.push():
        return SafeString(part.render(context))


register.simple_tag(lambda: offered().values(), name="presenters")
register.filter("color_name", lambda color: words.COLORS[color])
register.filter("game_name", lambda slug: PRESENTERS[slug].name)
register.filter("level_name", lambda level: words.LEVELS.get(level, level))
register.filter("signed", lambda value: words.signed(value, 0))
register.filter("verbatim", words.verbatim)
