from django import template

from games.catalog import GAMES

register = template.Library()


@register.filter
def has_review(slug: str) -> bool:
    return GAMES[slug].reviewer is not None
