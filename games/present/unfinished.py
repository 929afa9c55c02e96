"""A visitor's unfinished games, each told apart from the others."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Match, Seat
from games.present.names import seat_views
from games.store import log

OFFERED = 6


class Unfinished(NamedTuple):
    match: Match
    standing: str
    cost: str | None  # of dismissing it


def unfinished_games(user_id: int | None) -> list[Unfinished]:
    held = Seat.objects.of(user_id).filter(removed=False)
    seats = (
        held.filter(match__in=Match.objects.unfinished())
        .select_related("match")
        .order_by("-match__prompt_at")
    )
    return [
        Unfinished(seat.match, _standing(seat), seat.match.kind.cost_of_dismissing(seat))
        for seat in seats.prefetch_related("match__seats__user")[:OFFERED]
    ]


def _standing(seat: Seat) -> str:
    try:
        table = log.load(seat.match_id)
    except (log.Corrupt, Match.DoesNotExist):
        return ""
    score = table.game.rules.score(table.state)
    points = score.totals[seat.number]
    facts = [
        _("Round %(round)s") % {"round": max(score.rounds, 1)},
        "" if seat.alias else ngettext("%(points)s pt", "%(points)s pts", points) % {"points": points},
        _(", ").join(
            other.name for other in seat_views(seat.match) if other.number != seat.number or seat.alias
        ),
    ]
    return " · ".join(filter(None, facts))
