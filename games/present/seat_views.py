"""A seat as a page may show it, under a name that says who is playing it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from accounts import nicknames
from games.play.timers import STAND_IN_LEVEL
from games.present import faces, words


class SeatView(NamedTuple):
    number: int
    name: str
    cpu: str = ""
    away: bool = False
    ready: bool = False
    user_id: int | None = None
    rating: int | None = None
    rating_change: int | None = None
    provisional: bool = False
    face: str = ""
    guest: bool = False
    hints: bool = False
    former: "SeatView | None" = None  # the person who left, where a CPU plays on under its own name

    @property
    def short_name(self) -> str:
        """For a tight spot, where a CPU is marked in some other way."""
        return self.name.removesuffix(words.CPU_MARK) if self.cpu else self.name

    @property
    def person(self) -> "SeatView":
        return self.former or self


def with_stand_ins(seats: Sequence[SeatView], left: Collection[int]) -> tuple[SeatView, ...]:
    """Each seat has a robot of its own, which stays the same whoever else leaves."""
    if not left:
        return tuple(seats)
    in_line = [seat.number for seat in sorted(seats, key=lambda seat: not seat.cpu)]
    return tuple(
        _stand_in(s, in_line.index(s.number)) if s.number in left and not s.cpu else s for s in seats
    )


def _stand_in(seat: SeatView, place: int) -> SeatView:
    face = f"{faces.ROBOTS[place]}-{faces.tint_of(seat.face)}"
    return SeatView(seat.number, words.cpu_name(place), STAND_IN_LEVEL, face=face, former=seat)


def told_apart(seats: Sequence[SeatView]) -> tuple[SeatView, ...]:
    """Numbers the namesakes at one table, and marks its guests only if someone there has an account."""
    names = _numbered(tuple(seat.name for seat in seats), tuple(seat.guest for seat in seats))
    erased = words.person_name(None)
    is_mixed = not all(seat.guest or seat.cpu or seat.name == erased for seat in seats)
    return tuple(
        s if s.name == name and is_mixed else s._replace(name=name, guest=s.guest and is_mixed)
        for s, name in zip(seats, names, strict=True)
    )


@lru_cache(maxsize=4096)
def _numbered(names: tuple[str, ...], guests: tuple[bool, ...]) -> tuple[str, ...]:
    """A guest's name is free when they join, so a guest had it first."""
    shown, taken = list(names), set[tuple[str, str]]()
    for seat in sorted(range(len(names)), key=lambda seat: not guests[seat]):
        count = 1
        while taken & (keys := nicknames.keys(shown[seat]).items()):
            count += 1
            shown[seat] = f"{names[seat]} ({count})"
        taken |= set(keys)
    return tuple(shown)
