"""Sharing a finished game's deal, and playing one that was shared."""

from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.refusals import Refused
from games.catalog import GAMES
from games.kind import Kind
from games.kinds.cpu import games as cpu_games
from games.lobby import codes
from games.models import Attempt, Match, PostedDeal, Regular, Seat, SharedDeal, Status
from games.play import creation
from games.store.table import AnyTable

BEAT = "beat"


def is_against_cpus(kind: Kind) -> bool:
    return kind.has_results and not kind.with_others


def share(seat: Seat) -> SharedDeal:
    match = seat.match
    is_sound = match.status == Status.FINISHED and match.seal and not (match.voided or seat.voided)
    if not (is_sound and is_against_cpus(match.kind)):
        raise Refused(_("Only a finished game against CPUs can be shared as a deal to beat."))
    if match.secrecy:
        raise Refused(match.secrecy)
    return SharedDeal.objects.get_or_create(seat=seat)[0]


def across_a_block(user_id: int | None, field: str) -> Q:
    blockers = Block.objects.filter(blocked=user_id or 0).values("blocker")
    blocked = Block.objects.filter(blocker=user_id or 0).values("blocked")
    return Q(**{f"{field}__in": blockers}) | Q(**{f"{field}__in": blocked})


def open_to(user_id: int | None) -> QuerySet[SharedDeal]:
    estranged = across_a_block(user_id, "seat__user")
    sound = SharedDeal.objects.filter(seat__voided=False, seat__match__voided=False).exclude(estranged)
    sound = sound.exclude(seat__user__suspended_until__gt=timezone.now())
    return sound.select_related("seat__match", "seat__user").defer("seat__match__snapshot")


def first_seats(deal: SharedDeal, user_ids: list[int]) -> dict[int | None, Seat]:
    """By player. Whoever has seen these cards, by whatever link or as a daily deal, has had their attempt."""
    seats = Seat.objects.filter(user__in=user_ids, match__fingerprint=deal.seat.match.fingerprint)
    seats = seats.select_related("match", "user").defer("match__snapshot").order_by("-pk")
    first = {seat.user_id: seat for seat in seats}
    return first | {deal.seat.user_id: deal.seat} if deal.seat.user_id in user_ids else first


@transaction.atomic
def begin(deal: SharedDeal, user_id: int) -> Match:
    User.objects.select_for_update(no_key=True).get(pk=user_id)  # so that two presses make one game
    if own := first_seats(deal, [user_id]).get(user_id):
        return own.match
    source = deal.seat.match
    seats = [cpu or user_id for cpu in source.seats.order_by("number").values_list("cpu", flat=True)]
    match = creation.create(
        GAMES[source.game], BEAT, source.options, seats, seal=source.seal, pace=source.pace
    )
    Attempt.objects.create(match=match, deal=deal, first_game=_first_game(source.pk))
    return match


def dice(table: AnyTable) -> Random:
    return cpu_games.dice(table, _first_game(table.id))


def _first_game(match_id: str) -> str:
    return Attempt.objects.filter(match=match_id).values_list("first_game", flat=True).first() or match_id


def post(deal: SharedDeal, room_code: str) -> None:
    own = Regular.objects.filter(room__closed=False, user=deal.seat.user_id)
    if (poster := own.filter(room__code=codes.read_code(room_code)).first()) is None:
        raise Refused(_("You are not in this room."))
    PostedDeal.objects.get_or_create(poster=poster, deal=deal)


def attempts_by(user_id: int | None, deal: SharedDeal) -> QuerySet[Attempt]:
    return Attempt.objects.filter(deal=deal, match__in=Match.objects.ended().of(user_id))


def held_on(user: User) -> dict[str, Any]:
    own = (
        SharedDeal.objects.filter(seat__user=user)
        .select_related("seat")
        .prefetch_related("posts__poster__room")
    )
    return {
        "shared_deals": [
            {
                "game": deal.seat.match_id,
                "link": deal.get_absolute_url(),
                "posted_in": [post.poster.room.code for post in deal.posts.all()],
            }
            for deal in own
        ]
    }
