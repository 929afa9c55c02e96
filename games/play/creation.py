"""Making a match and starting it."""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from typing import Any

from django.db import transaction

from accounts.models import User
from games.bots.game import Game
from games.models import Match, Seat
from games.play.change import locked_change
from games.rules.protocol import Event, Sealable, Wait
from games.rules.seal import Seal, new_seal

# A person's id, or the level of a CPU.
SeatSpec = int | str


@transaction.atomic
def create(
    game: Game,
    mode: str,
    options: Mapping[str, Any],
    seats: Sequence[SeatSpec],
    opening: Event | None = None,
    seal: Seal | None = None,
    **facts: Any,
) -> Match:
    """It gets a seal of its own, unless it is given one or opens on a set position."""
    if opening is None and isinstance(game.rules, Sealable):
        seal = seal or new_seal()
        facts |= {"fingerprint": seal.fingerprint, "seed": seal.seed}
    match = Match.objects.create(game=game.slug, mode=mode, options=dict(options), **facts)
    people = [spec for spec in seats if isinstance(spec, int)]
    guests = set(User.objects.filter(pk__in=people, is_guest=True).values_list("pk", flat=True))
    Seat.objects.bulk_create(_seat(match, number, spec, guests) for number, spec in enumerate(seats))
    with locked_change(match.pk) as change:
        change.table.prompt_at, change.must_redraw = change.now, True
        change.append([opening] if opening else [])
        if (waiting := change.table.waiting) and waiting.kind is Wait.INTERVAL:
            change.advance()
    return match


def allow_hints(match: Match, user_ids: Collection[int]) -> None:
    if user_ids:
        with locked_change(match.pk) as change:
            for seat in change.table.seats:
                seat.hints = seat.user_id in user_ids


def by_lot(seats: Sequence[SeatSpec]) -> list[SeatSpec]:
    return SystemRandom().sample(seats, len(seats))


def _seat(match: Match, number: int, spec: SeatSpec, guests: set[int]) -> Seat:
    if isinstance(spec, str):
        return Seat(match=match, number=number, cpu=spec)
    return Seat(
        match=match,
        number=number,
        user_id=spec,
        as_guest=spec in guests,
        arrived=not match.kind.awaits_arrival,
    )
