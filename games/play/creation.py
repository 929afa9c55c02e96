"""Making a match and starting it."""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from accounts.visitors import Visitor
from games.bots.game import Game
from games.models import Match, Mode, Seat, StopReason
from games.models.matches import id_from, new_id
from games.play import ending
from games.play.change import locked_change
from games.rules.protocol import Event, Sealable, Wait
from games.rules.seal import Seal, new_seal

# A person, or the level of a CPU.
SeatSpec = Visitor | str


class WouldForfeit(Refused):
    def __init__(self, match: Match) -> None:
        super().__init__(_("A new game counts your unfinished one as lost."))
        self.match = match


@transaction.atomic
def create(
    game: Game,
    mode: Mode,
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
    people = [spec.user_id for spec in seats if isinstance(spec, Visitor) and spec.user_id]
    guests = set(User.objects.filter(pk__in=people, is_guest=True).values_list("pk", flat=True))
    Seat.objects.bulk_create(_seat(match, number, spec, guests) for number, spec in enumerate(seats))
    with locked_change(match.pk) as change:
        change.table.prompt_at, change.must_redraw = change.now, True
        change.append([opening] if opening else [])
        if (waiting := change.table.waiting) and waiting.kind is Wait.INTERVAL:
            change.advance()
    return match


def at_stake(visitor: Visitor) -> QuerySet[Match]:
    """The games that a new one of their kind would count as lost, so that a loss cannot be dodged."""
    ranked = Seat.objects.of(visitor).filter(as_guest=False).values("match")
    return Match.objects.unfinished().filter(mode=Mode.CPU, pk__in=ranked)


def by_lot(seats: Sequence[SeatSpec]) -> list[SeatSpec]:
    return SystemRandom().sample(seats, len(seats))


@transaction.atomic
def against_cpus(
    visitor: Visitor,
    game: Game,
    options: Mapping[str, Any],
    cpus: Sequence[str],
    pace: float = 1.0,
    idempotency_key: str = "",
    given_up: Collection[str] = (),
) -> Match:
    """A button that is pressed twice sends the same key, and leads to one game.

    Raises WouldForfeit for a game at stake that the player has not named in `given_up`.
    """
    if visitor.user_id:
        User.objects.select_for_update(no_key=True).get(pk=visitor.user_id)
    match_id = (
        id_from(f"{visitor.key} {game.slug} {options} {cpus} {idempotency_key}")
        if idempotency_key
        else new_id()
    )
    if earlier := Match.objects.filter(pk=match_id).first():
        if not earlier.ended:
            return earlier
        match_id = new_id()
    if visitor.user_id:
        for unfinished in at_stake(visitor).filter(game=game.slug):
            if unfinished.pk not in given_up:
                raise WouldForfeit(unfinished)
            ending.stop(unfinished.pk, StopReason.REPLACED)
    seats: list[SeatSpec] = [visitor, *cpus]
    seated = by_lot(seats) if game.shuffles_seats else seats
    return create(game, Mode.CPU, options, seated, id=match_id, pace=pace)


@transaction.atomic
def guided_game(visitor: Visitor, game: Game) -> Match:
    lesson = game.lesson
    assert lesson
    Match.objects.of(visitor).filter(mode=Mode.LESSON).delete()
    # The CPU takes its time, so that each tip can be read.
    return create(game, Mode.LESSON, lesson.OPTIONS, [visitor, "easy"], lesson.OPENING, pace=2.5)


def _seat(match: Match, number: int, spec: SeatSpec, guests: set[int]) -> Seat:
    if isinstance(spec, str):
        return Seat(match=match, number=number, cpu=spec)
    return Seat(
        match=match,
        number=number,
        user_id=spec.user_id,
        guest=spec.guest,
        as_guest=not spec.user_id or spec.user_id in guests,
        arrived=match.room_id is None,  # elsewhere, each player has just asked for this very game
    )
