"""Teams: partners sit opposite, and win a round together."""

from games.rules.protocol import Malformed, places_by
from games.rules.rainbow.options import Options


def require_seats(options: Options, seats: int) -> None:
    if options.teams and (seats < 4 or seats % 2):
        raise Malformed("Teams need four, six, eight or ten players.")


def side_of(options: Options, seats: int, seat: int) -> tuple[int, ...]:
    """The seat, and its partner if it has one."""
    return (seat, (seat + seats // 2) % seats) if options.teams else (seat,)


def numbers(options: Options, seats: int) -> tuple[int, ...]:
    """Each seat's team, or nothing."""
    return tuple(range(seats // 2)) * 2 if options.teams else ()


def places(options: Options, scores: tuple[int, ...]) -> tuple[int, ...]:
    return places_by(scores[: len(scores) // 2]) * 2 if options.teams else places_by(scores)
