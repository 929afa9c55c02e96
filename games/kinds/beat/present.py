"""How people did on a shared deal, and the deals that are posted in a kept room."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django import template
from django.utils import timezone

from accounts.models import User
from games.catalog import GAMES
from games.kinds.beat import deals
from games.lobby import kept
from games.models import Attempt, Grade, Match, Regular, Seat, SharedDeal, Status
from games.present.scene import Scene
from games.replay import grades
from games.store import log

POSTS_SHOWN, MOST_SHOWN = 5, 50

library = template.Library()


class Row(NamedTuple):
    person: User | None
    score: int | None  # the seat's points less those of its best opponent
    grade: int | None


@library.filter
def can_be_beaten(game: Scene | Match) -> bool:
    if isinstance(game, Match):
        is_finished, seal = game.status == Status.FINISHED and not game.voided, game.public_seal
    else:
        is_finished, seal = game.has_highlights, game.seal
    return bool(is_finished and seal and seal.seed and game.kind and deals.is_against_cpus(game.kind))


def results(deal: SharedDeal, viewer: User) -> list[Row]:
    """Best first."""
    since = _shown_since(deal, viewer)
    seats = [
        seat
        for user_id, seat in deals.first_seats(deal, [*since]).items()
        if seat.match.ended
        and timezone.localdate(seat.match.created_at) >= since[user_id or 0]
        and (user_id == viewer.pk or not (seat.voided or seat.match.voided))
    ]
    figures: dict[int, float | None] = {}
    if GAMES[deal.seat.match.game].has_grades:
        compared = [seat.pk for seat in seats if seat.user_id in (viewer.pk, deal.seat.user_id)]
        grades.catch_up(grades.gradable().filter(pk__in=compared), len(compared))
        figures = dict(Grade.objects.filter(seat__in=seats).values_list("seat", "figure"))
    rows = [
        Row(seat.user, _score(seat), None if (figure := figures.get(seat.pk)) is None else round(figure))
        for seat in seats
    ]
    return sorted(rows, key=lambda row: (row.score is None, -(row.score or 0), -(row.grade or 0)))


def _shown_since(deal: SharedDeal, viewer: User) -> dict[int, date]:
    """Whose games the viewer may see, and from which day: fellow members', where the deal is posted."""
    since: dict[int, date] = {}
    for room in kept.rooms_of(viewer.pk).filter(pk__in=deal.posts.values("poster__room")):
        # A day earlier, as each member's day is that of their own time zone.
        since |= {
            m.user_id: m.shares_from - timedelta(days=1) for m in kept.seen_by(room, viewer) if m.shares_from
        }
    always = [viewer.pk, deal.seat.user_id]
    if viewer.pk == deal.seat.user_id:
        shown = Attempt.objects.filter(deal=deal, is_shown=True).values("match")
        senders = Seat.objects.filter(match__in=shown, user__deleted=False).exclude(
            deals.across_a_block(viewer.pk, "user")
        )
        always += senders.order_by("-pk").values_list("user", flat=True)[:MOST_SHOWN]
    return since | {user_id: date.min for user_id in always if user_id}


def _score(seat: Seat) -> int | None:
    if seat.match.status != Status.FINISHED or seat.voided or seat.match.voided:
        return None
    try:
        table = log.load(seat.match_id)
    except log.Corrupt:
        return None
    score = table.game.rules.score(table.state)
    sides = score.teams or range(len(score.totals))
    rivals = [total for total, side in zip(score.totals, sides, strict=True) if side != sides[seat.number]]
    return score.totals[seat.number] - max(rivals)


@library.simple_tag
def posted_deals(members: list[Regular], viewer: User) -> list[dict[str, Any]]:
    posted = deals.open_to(viewer.pk).filter(posts__poster__in=members).order_by("-posts__pk")[:POSTS_SHOWN]
    seen = Seat.objects.filter(user=viewer, match__fingerprint__in=[d.seat.match.fingerprint for d in posted])
    played = set(seen.values_list("match__fingerprint", flat=True))
    return [{"deal": deal, "played": deal.seat.match.fingerprint in played} for deal in posted]
