"""The names and faces at a stored match's seats. Prefetch `seats__user` when there are many matches."""

from games.models import Match, Seat
from games.present import faces, words
from games.present.scene import SeatView


def seat_names(match: Match) -> list[str]:
    """As a record holds them, where CPUs are only numbered."""
    seats = _in_order(match)
    cpus = [bool(seat.cpu) for seat in seats]
    return [
        words.recorded_cpu_name(match.game, cpus, seat.number)
        if seat.cpu
        else words.person_name(_nickname(seat))
        for seat in seats
    ]


def seat_views(match: Match) -> list[SeatView]:
    """As pages show them."""
    seats = _in_order(match)
    cpus = [bool(seat.cpu) for seat in seats]
    return [
        SeatView(
            seat.number,
            words.player_name(cpus, seat.number, _nickname(seat)),
            seat.cpu,
            face=face,
            guest=bool(seat.user and seat.user.is_guest),
        )
        for seat, face in zip(seats, faces.round_table(tuple(map(_face, seats))), strict=True)
    ]


def _in_order(match: Match) -> list[Seat]:
    return sorted(match.seats.all(), key=lambda seat: seat.number)


def _nickname(seat: Seat) -> str | None:
    if seat.user is None:
        return ""
    return None if seat.user.deleted else seat.user.nickname


def _face(seat: Seat) -> str:
    if seat.cpu:
        return ""
    return faces.of_user(seat.user) if seat.user else faces.of_person("", None, seat.guest)
