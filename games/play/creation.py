"""Making a match and starting it."""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from games.bots.game import Game
from games.models import Match, Seat, Status
from games.models.matches import id_from, new_id
from games.play.change import locked_change
from games.rules.protocol import Event, Sealable, Wait
from games.rules.seal import Seal, new_seal


class Alias(NamedTuple):
    """One of several people at a device. One of them holds the game for the player whose device it is."""

    name: str
    face: str
    user_id: int | None = None


# A person's id, or the level of a CPU.
SeatSpec = int | str


@transaction.atomic
def create(
    game: Game,
    mode: str,
    options: Mapping[str, Any],
    seats: Sequence[SeatSpec | Alias],
    opening: Event | None = None,
    seal: Seal | None = None,
    **facts: Any,
) -> Match:
    """It gets a seal of its own, unless it is given one or opens on a set position."""
    if opening is None and isinstance(game.rules, Sealable):
        seal = seal or new_seal()
        facts |= {"fingerprint": seal.fingerprint, "seed": seal.seed}
    match = Match.objects.create(game=game.slug, mode=mode, options=dict(options), **facts)
    rows = [_seat(match, number, spec) for number, spec in enumerate(seats)]
    _mark_guests_and_newcomers(rows, game)
    Seat.objects.bulk_create(rows)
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


def outcome_of_press(user_id: int, choices: str, key: str) -> Match | str:
    """The unfinished game that this press has already started, or else the id for a new one.

    A button that is pressed twice sends the same key. The player stays locked until the transaction ends.
    """
    User.objects.select_for_update(no_key=True).get(pk=user_id)
    match_id = id_from(f"{choices} {key}") if key else new_id()
    if earlier := Match.objects.filter(pk=match_id).first():
        return new_id() if earlier.ended else earlier
    return match_id


def by_lot(seats: Sequence[SeatSpec]) -> list[SeatSpec]:
    return SystemRandom().sample(seats, len(seats))


def _seat(match: Match, number: int, spec: SeatSpec | Alias) -> Seat:
    if isinstance(spec, str):
        return Seat(match=match, number=number, cpu=spec)
    if isinstance(spec, Alias):
        return Seat(match=match, number=number, user_id=spec.user_id, alias=spec.name, alias_face=spec.face)
    return Seat(match=match, number=number, user_id=spec, arrived=not match.kind.awaits_arrival)


def _mark_guests_and_newcomers(seats: list[Seat], game: Game) -> None:
    """Those who share a player's device are as new as that player."""
    ids = [seat.user_id for seat in seats if seat.user_id]
    finished = Seat.objects.filter(match__game=game.slug, match__status=Status.FINISHED)
    has_finished = Exists(finished.filter(user=OuterRef("pk")))
    facts = User.objects.filter(pk__in=ids).values_list("pk", "is_guest", has_finished)
    known = {pk: (is_guest, is_old_hand) for pk, is_guest, is_old_hand in facts}
    for seat in seats:
        if not seat.cpu:
            seat.as_guest, is_old_hand = known[seat.user_id or ids[0]]
            seat.unexplained = "" if is_old_hand else " ".join(game.novelties)
