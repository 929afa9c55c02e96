"""The names at a stored match's seats."""

from games.models import Match, Seat
from games.present import words


def seat_names(match: Match) -> list[str]:
    """Prefetch `seats__user` when there are many matches."""
    seats = sorted(match.seats.all(), key=lambda seat: seat.number)
    cpus = [bool(seat.cpu) for seat in seats]
    return [words.player_name(match.game, cpus, seat.number, _nickname(seat)) for seat in seats]


def _nickname(seat: Seat) -> str | None:
    if seat.user is None:
        return ""
    return None if seat.user.deleted else seat.user.nickname
