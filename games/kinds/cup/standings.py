"""A cup's order, worked out from its games whenever it is asked for. So a void corrects it at once."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.models import Cup, CupScore, Member
from games.models.cups import FINAL


@dataclass
class Row:
    person: User
    lot: str
    by_heat: dict[int, int] = field(default_factory=dict)
    times_out: int = 0
    held: int = 0
    in_final: int | None = None  # the total
    left_final: bool = False
    place: int = 0
    climb: int = 0  # in the latest heat

    @property
    def points(self) -> int:
        return sum(self.by_heat.values())

    @property
    def merit(self) -> tuple[int, int, int, int, str]:
        """The best is lowest."""
        return -self.points, -self.times_out, -len(self.by_heat), self.held, self.lot


def removed_from(cup: Cup) -> QuerySet[Member, Any]:
    return Member.objects.filter(room=cup.room_id or 0, kicked=True).values("user")


def standings_of(cup: Cup) -> list[Row]:
    """Best first. Once the final has been played, its players lead."""
    scores = CupScore.objects.filter(
        game__cup=cup, struck=False, seat__voided=False, game__match__voided=False
    )
    if not cup.ended_at:
        scores = scores.exclude(seat__user__in=removed_from(cup))
    columns = ("seat", "seat__user", "game__heat", "points", "went_out", "held", "gone")
    figures = list(scores.order_by("seat").values_list(*columns))
    people = User.objects.in_bulk({user_id for _, user_id, *_ in figures})
    rows: dict[int, Row] = {}
    earlier: dict[int, tuple[int, int, int, int, str]] = {}
    for seat_id, user_id, heat, points, went_out, held, gone in figures:
        if user_id not in rows:  # by the first seat, which stays theirs if they sign in
            rows[user_id] = Row(people[user_id], salted_hmac("lot", str(seat_id), cup.token).hexdigest())
        row = rows[user_id]
        if heat == FINAL:
            row.in_final, row.left_final = points, gone
        elif heat not in row.by_heat:  # a guest and their account may both have sat in it
            row.by_heat[heat], row.times_out, row.held = points, row.times_out + went_out, row.held + held
            if heat < cup.heat:
                earlier[user_id] = row.merit
    order = sorted(
        rows.values(), key=lambda r: (r.in_final is None, r.left_final, -(r.in_final or 0), r.merit)
    )
    places_before = {user_id: n for n, user_id in enumerate(sorted(earlier, key=earlier.__getitem__), 1)}
    for place, row in enumerate(order, 1):
        row.place, row.climb = place, places_before.get(row.person.pk, place) - place
    return order
