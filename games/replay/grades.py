"""Grades of stored games. Each is worked out once: when it is first wanted, or else by the worker."""

from django.db import transaction
from django.db.models import QuerySet

from games.bots.assessment import Assessment
from games.catalog import GAMES
from games.kind import slugs
from games.models import Grade, Seat, Slip
from games.models.matches import UNFINISHED
from games.replay.frames import replay_of
from games.replay.records import record_of
from games.rules.record import BadRecord
from games.store.slow import giving_way, release_connection


def gradable() -> QuerySet[Seat]:
    return Seat.objects.filter(
        user__deleted=False,
        match__game__in=[slug for slug, game in GAMES.items() if game.assessor],
        match__mode__in=slugs(lambda kind: kind.has_results),
    ).exclude(match__status__in=UNFINISHED)


def grade_in(match_id: str, user_id: int | None) -> Grade | None:
    """Slow, the first time. None where the player's game is not one that is graded."""
    own = gradable().filter(match=match_id, user=user_id or 0)
    catch_up(own, 1)
    return Grade.objects.filter(seat__in=own).select_related("seat__match").first()


def catch_up(seats: QuerySet[Seat], at_most: int) -> None:
    """The latest first."""
    owed = seats.filter(grade__isnull=True).select_related("match").defer("match__snapshot")
    for seat in list(owed.order_by("-pk")[:at_most]):
        _store(seat, *_assess(seat))


def _assess(seat: Seat) -> tuple[Assessment, float | None]:
    record = record_of(seat.match, [""] * seat.match.seats.count())
    release_connection()
    try:
        replay = replay_of(record)
    except BadRecord:
        return Assessment(why_not="damaged"), None
    luck = [each.got - each.expected for each in replay.luck.values() if each.seat == seat.number]
    return replay.game.assess(record, seat.number, giving_way), sum(luck) if luck else None


@transaction.atomic
def _store(seat: Seat, found: Assessment, luck: float | None) -> None:
    """Meanwhile another tab may have stored it, or the player may have been erased."""
    assessor = GAMES[seat.match.game].assessor
    assert assessor
    if not Seat.objects.filter(pk=seat.pk, user__deleted=False).exists():
        return
    figures = {"figure": found.figure, "why_not": found.why_not, "costs": found.costs, "luck": luck}
    grade, is_new = Grade.objects.get_or_create(figures | {"coach": assessor.version()}, seat=seat)
    if is_new:
        Slip.objects.bulk_create(Slip(grade=grade, frame=frame, cost=cost) for frame, cost in found.puzzles)
