"""Why a game ended or counted as it did, for one of its players. Nobody else sees a moderator's notes."""

from django.utils.translation import gettext as _

from games.catalog import GAMES
from games.models import Match, Seat
from games.store.table import AnyTable, TableSeat


def notes_for(match: Match | AnyTable, own: Seat | TableSeat | None) -> list[str]:
    if own is None:
        return []
    notes = []
    if own.removal_note:
        notes.append(_("A moderator removed you from this game: %(note)s") % {"note": own.removal_note})
    # Voiding a running game stops it too, for the same reason.
    if match.stop_note and match.stop_note != match.void_note:
        notes.append(_("Why it was stopped: %(note)s") % {"note": match.stop_note})
    if match.voided and match.void_note:
        notes.append(_("A moderator voided this game: %(note)s") % {"note": match.void_note})
    if own.voided and own.void_note:
        notes.append(_("A moderator voided your result: %(note)s") % {"note": own.void_note})
    if not own.arrived and match.ended:
        notes.append(_("You never came to this game, so it is neither a win nor a loss."))
    elif own.left and match.ended and not match.stop_reason:
        if GAMES[match.game if isinstance(match, Match) else match.slug].is_for_a_crowd:
            notes.append(_("You left this game, so it is neither a win nor a loss."))
        else:
            notes.append(_("A CPU finished this game in your seat, so its points are not yours."))
    return notes
