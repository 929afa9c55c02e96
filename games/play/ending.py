"""Changes that come from outside the table: stopping a match, or taking a player out of it."""

from contextlib import suppress

from django.db.models import F
from django.utils import timezone

from accounts.visitors import Visitor
from games.log import Corrupt
from games.models import Match, Mode, Status, StopReason
from games.models.matches import ONLINE
from games.play.change import changing


def stop(match_id: str, reason: StopReason, note: str = "") -> None:
    try:
        with changing(match_id) as change:
            if not change.table.ended:
                change.stop(reason, note)
    except Corrupt:
        # Its log cannot take another event, so the game is closed with no result.
        Match.objects.unfinished().filter(pk=match_id).update(
            status=Status.STOPPED,
            stop_reason=reason if reason == StopReason.MODERATOR else StopReason.FAULT,
            stop_note=note,
            voided=True,
            due_at=None,
            revision=F("revision") + 1,
            finished_at=timezone.now(),
        )


def remove_player(match_id: str, user_id: int, note: str = "") -> None:
    """A CPU takes the seat for the rest of the game."""
    with suppress(Corrupt), changing(match_id) as change:
        sitter = change.table.sitter_of(Visitor(user_id))
        if sitter and not change.table.ended:
            change.mark(sitter, removed=True, removal_note=note)
            change.set_away(sitter, True, left=True)


def dismiss(match: Match, visitor: Visitor) -> None:
    """Gives a game up for good. One with nothing at stake leaves no result."""
    if visitor.user_id and match.mode in ONLINE:
        remove_player(match.pk, visitor.user_id)
    elif match.mode == Mode.LESSON or match.seats.filter(as_guest=True).exists():
        stop(match.pk, StopReason.DISMISSED)
    else:
        stop(match.pk, StopReason.RESIGNED)


def redraw(match_id: str) -> None:
    with suppress(Corrupt), changing(match_id) as change:
        change.touched = True
