"""What each person takes from one of a cup's games."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import CupGame, CupScore, LogEntry, Seat, StopReason
from games.models.cups import FINAL
from games.play import outages
from games.store import log
from games.store.table import AnyTable, TableSeat

LAPSES_AFTER = timedelta(seconds=30)
SCORED_STOPS = ("", StopReason.BELL, StopReason.ABANDONED)


class Figures(NamedTuple):
    points: int
    went_out: bool
    held: int


def figures_of(table: AnyTable, seat: int, heat: int, gone: bool) -> Figures:
    """In a heat, a point for each seat that finishes behind, and one more for going out."""
    if heat == FINAL:
        return Figures(table.game.rules.score(table.state).totals[seat], False, 0)
    held = table.game.points_in_hand(table.state)
    # A hand of zeros holds no points, and is still behind the seat that went out.
    order = [(cards > 0, points) for cards, points in zip(card_counts(table), held, strict=True)]
    went_out = not order[seat][0] and not gone
    behind = sum(other > order[seat] for other in order)
    return Figures(0 if gone else behind + went_out, went_out, held[seat])


def card_counts(table: AnyTable) -> tuple[int, ...]:
    return tuple(table.game.rules.view(table.state, None).counts)


def record(table: AnyTable) -> None:
    """In the transaction that ends the game."""
    if table.stop_reason not in SCORED_STOPS:
        return
    game = CupGame.objects.get(pk=table.id)
    for seat in Seat.objects.filter(match=table.id, user__isnull=False):
        own = table.seats[seat.number]
        gone = own.left or (game.heat != FINAL and _has_lapsed(table, own))
        figures = figures_of(table, seat.number, game.heat, gone)
        CupScore.objects.create(seat=seat, game=game, gone=gone, **figures._asdict())


def _has_lapsed(table: AnyTable, seat: TableSeat) -> bool:
    if not seat.away or table.stop_reason == StopReason.ABANDONED:
        return seat.away
    handovers = LogEntry.objects.filter(match=table.id, event__type="seat", event__seat=seat.number)
    return handovers.latest("seq").at <= outages.ago(LAPSES_AFTER)


def faults() -> Iterator[str]:
    for game in CupGame.objects.filter(match__finished_at__isnull=False).prefetch_related("scores__seat"):
        try:
            table = log.load(game.pk)
        except log.Corrupt:
            continue  # which the audit of its log reports
        stored = {score.seat.number: score for score in game.scores.all()}
        people = [seat for seat in table.seats if not seat.cpu and table.stop_reason in SCORED_STOPS]
        where = f"cup {game.cup_id}, game {game.pk}"
        if stored.keys() != {seat.number for seat in people}:
            yield f"{where}: has scores for seats {sorted(stored)}, which its game contradicts"
            continue
        for seat in people:
            score = stored[seat.number]
            right = figures_of(table, seat.number, game.heat, seat.left or (score.gone and seat.away))
            if (score.points, score.went_out, score.held) != right:
                yield f"{where}: seat {seat.number} should have {right}"


def strike(user: User) -> None:
    """Someone who is suspended or deleted leaves the cups that are being played."""
    CupScore.objects.filter(seat__user=user, game__cup__ended_at=None).update(struck=True)


def strike_shared_seats(own: QuerySet[Seat], inherited: QuerySet[Seat]) -> None:
    """Where a guest and their account sat at one table, the guest's seat passes to nobody."""
    CupScore.objects.filter(seat__in=inherited.filter(match__in=own.values("match"))).update(struck=True)


def exported(seat: Seat) -> dict[str, Any]:
    columns = ("points", "went_out", "held", "gone", "struck")
    return {"cup": CupScore.objects.filter(seat=seat).values(*columns, heat=F("game__heat")).first()}
