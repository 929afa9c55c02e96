"""A visitor's unfinished games, each told apart from the others."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.visitors import Visitor
from games.models import Match, Mode, Seat
from games.present.names import seat_views
from games.store import log

OFFERED = 6


class Unfinished(NamedTuple):
    match: Match
    standing: str
    cost: str  # of dismissing it


def unfinished_games(visitor: Visitor) -> list[Unfinished]:
    held = Seat.objects.of(visitor).filter(removed=False)
    seats = (
        held.filter(match__in=Match.objects.unfinished())
        .select_related("match")
        .order_by("-match__prompt_at")
    )
    return [
        Unfinished(seat.match, _standing(seat), _cost(seat))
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
        ngettext("%(points)s pt", "%(points)s pts", points) % {"points": points},
        _(", ").join(other.name for other in seat_views(seat.match) if other.number != seat.number),
    ]
    return " · ".join(facts)


def _cost(seat: Seat) -> str:
    if seat.match.mode == Mode.DAILY:
        return _("The game ends with no score, and there is no second attempt.")
    if seat.as_guest or seat.match.mode == Mode.LESSON or seat.match.stuck:
        return ""
    if seat.match.mode in (Mode.CPU, Mode.PRACTICE):
        return _("Giving up counts as a loss.")
    return _("A CPU plays your seat to the end.")
