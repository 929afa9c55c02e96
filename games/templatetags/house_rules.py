from typing import Any

from django import template

from games.catalog import GAMES
from games.rules.optional import OptionalRule

register = template.Library()


@register.simple_tag
def rules_in_force(slug: str, options: Any) -> dict[str, OptionalRule]:
    """`options` are a game's, either as stored or as its rules have read them."""
    is_on = options.get if isinstance(options, dict) else lambda key: getattr(options, key)
    return {key: rule for key, rule in GAMES[slug].optional_rules.items() if is_on(key)}
