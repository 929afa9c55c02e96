from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from accounts.visitors import visitor_of
from games.present import daily as present
from games.stats import daily

register = template.Library()
register.filter("margin", present.points)
register.simple_tag(present.until_next_deal)


@register.simple_tag
def todays_deal(request: HttpRequest) -> dict[str, Any]:
    """How the visitor stands with it."""
    visitor, today = visitor_of(request), timezone.localdate()
    scores = daily.scores_of(visitor)
    return {
        "game": next(iter(daily.games_on(today, visitor)), None),
        "today": today,
        "score": scores.get(today),
        "streak": daily.streak(scores, today),
    }
