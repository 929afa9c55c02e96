from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from games.kinds.daily import members, present, scores

library = template.Library()
library.filter("margin", present.points)
library.simple_tag(present.until_next_deal)
library.simple_tag(members.standing_of, name="daily_standing")


@library.simple_tag
def todays_deal(request: HttpRequest) -> dict[str, Any]:
    """How the visitor stands with it."""
    today, own = timezone.localdate(), scores.scores_of(request.user.pk)
    return {
        "game": next(iter(scores.games_on(today, request.user.pk)), None),
        "today": today,
        "score": own.get(today),
        "streak": scores.streak(own, today),
    }
