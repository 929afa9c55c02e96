"""The names and faces at a stored match's seats. Prefetch `seats__user` when there are many matches."""

from games.catalog import GAMES
from games.models import Match, Seat
from games.present import faces, words
from games.present.seat_views import SeatView, told_apart, with_stand_ins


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
    """Those who sat down, as pages show them."""
    seats = _in_order(match)
    cpus = [bool(seat.cpu) for seat in seats]
    people = [
        SeatView(
            seat.number,
            words.player_name(cpus, seat.number, _nickname(seat)),
            seat.cpu,
            face=face,
            guest=bool(seat.user and seat.user.is_guest and seat.user.nickname and not seat.alias),
        )
        for seat, face in zip(seats, faces.round_table(tuple(map(_face, seats))), strict=True)
    ]
    return list(told_apart(people))


def final_seat_views(match: Match) -> tuple[SeatView, ...]:
    """Those who played to the end."""
    left = (
        [] if GAMES[match.game].is_for_a_crowd else [seat.number for seat in match.seats.all() if seat.left]
    )
    return with_stand_ins(seat_views(match), left)


def _in_order(match: Match) -> list[Seat]:
    return sorted(match.seats.all(), key=lambda seat: seat.number)


def _nickname(seat: Seat) -> str | None:
    return seat.alias or (seat.user.nickname if seat.user and not seat.user.deleted else None)


def _face(seat: Seat) -> str:
    return seat.alias_face or (faces.of_user(seat.user) if seat.user else "")
