"""Which of a player's slips to practise next."""

from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.catalog import GAMES
from games.models import Slip
from games.replay import grades, library
from games.rules.record import BadRecord

RECENT_GAMES = 20
GRADED_WHILE_WAITING = 3
MISSED_RETURNS_AFTER = timedelta(minutes=10)


def slips_of(user_id: int | None) -> QuerySet[Slip]:
    own = Slip.objects.filter(grade__seat__user=user_id or 0)
    return own.select_related("grade__seat__match").defer("grade__seat__match__snapshot")


def next_slip(user_id: int | None) -> Slip | None:
    """One that was missed, however old, and then the costliest."""
    coached = [slug for slug, game in GAMES.items() if game.reviewer]
    own = grades.gradable().filter(user=user_id or 0, match__game__in=coached)
    recent = list(own.order_by("-pk").values_list("pk", flat=True)[:RECENT_GAMES])
    grades.catch_up(own.filter(pk__in=recent), GRADED_WHILE_WAITING)
    due = slips_of(user_id).filter(Q(grade__in=recent) | Q(misses__gt=0), due_at__lte=timezone.now())
    for slip in due.order_by("-misses", "-cost", "pk"):
        if position_of(slip):
            return slip
        slip.delete()  # a later coach sees no clear answer in it
    return None


def position_of(slip: Slip) -> Any:
    """The game's own, for its presenter."""
    try:
        replay = library.stored_replay(slip.grade.seat.match)
    except BadRecord:
        return None
    assert replay.game.reviewer
    return replay.game.reviewer.position_to_practise(
        replay.state_at(slip.frame), replay.record.events[slip.frame]
    )


def note_answer(slip: Slip, is_right: bool) -> None:
    """Only the first answer counts, until the position is due again."""
    due = Slip.objects.filter(pk=slip.pk, due_at__lte=timezone.now())
    if is_right:
        due.update(due_at=None)
    else:
        due.update(due_at=timezone.now() + MISSED_RETURNS_AFTER, misses=F("misses") + 1)
