"""Changes that come from outside the table: stopping a match, or taking a player out of it."""

from contextlib import suppress

from django.utils import timezone

from games.models import Match, Status, StopReason
from games.play import push
from games.play.change import locked_change
from games.store import log
from games.store.log import Corrupt


def stop(match_id: str, reason: StopReason, note: str = "") -> None:
    try:
        with locked_change(match_id) as change:
            if not change.table.ended:
                change.stop(reason, note)
    except Corrupt:
        # Its log cannot take another event, so the game is closed with no result.
        log.amend(
            Match.objects.unfinished().filter(pk=match_id),
            status=Status.STOPPED,
            stop_reason=reason if reason == StopReason.MODERATOR else StopReason.FAULT,
            stop_note=note,
            voided=True,
            due_at=None,
            finished_at=timezone.now(),
        )
        push.recheck(push.table_group(match_id))


def hold(match_id: str, held: bool) -> None:
    with suppress(Corrupt), locked_change(match_id) as change:
        if not change.table.ended:
            change.hold(held)


def remove_player(match_id: str, user_id: int, note: str = "") -> None:
    """A CPU takes the seat for the rest of the game."""
    with suppress(Corrupt), locked_change(match_id) as change:
        seat = change.table.seat_of(user_id)
        if seat and not change.table.ended:
            seat.removed, seat.removal_note = True, note
            change.set_away(seat, True, left=True)
            push.recheck(push.user_group(user_id))


def let_back(match_id: str, user_id: int) -> None:
    """Undoes a removal, unless it was a moderator's. The CPU plays on until the seat is taken back."""
    with suppress(Corrupt), locked_change(match_id) as change:
        seat = change.table.seat_of(user_id)
        if seat and not seat.removal_note and not change.table.ended:
            seat.removed = False


def dismiss(match: Match, user_id: int) -> None:
    """Gives a game up for good. One with nothing at stake leaves no result."""
    if match.kind.with_others:
        remove_player(match.pk, user_id)
    elif not match.kind.has_results or match.seats.filter(as_guest=True).exists():
        stop(match.pk, StopReason.DISMISSED)
    else:
        stop(match.pk, StopReason.RESIGNED)


def redraw(match_id: str) -> None:
    with suppress(Corrupt), locked_change(match_id) as change:
        change.must_redraw = True
