"""The queue for random matches. A ticket counts only while its page keeps saying that it is open."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from accounts.refusals import Refused
from games.catalog import MAIN_GAME
from games.models import Lock, Match, Seat, Ticket
from games.play import creation, ending, outages, push

RANDOM = "random"
GROUP = "queue"  # of the sockets of those who wait
SEATS = 4
CLOCK = 30
FILL_LEVEL = "normal"
PRESENCE = timedelta(seconds=5)
# After this long away, getting back in takes another press.
LAPSE = timedelta(seconds=15)
TICKET_AGE = timedelta(minutes=5)
_LOCK = "queue"


def match_in_play(user: User) -> Match | None:
    """A random match in which the player has not given up their seat."""
    held = Seat.objects.filter(user=user, left=False).values("match")
    return Match.objects.unfinished().filter(mode=RANDOM, stuck=False, pk__in=held).first()


def match_left(user: User) -> Match | None:
    """A random match whose seat the player could still take back, until they are seated in another."""
    left = Seat.objects.filter(user=user, left=True, removed=False).values("match")
    return Match.objects.unfinished().filter(mode=RANDOM, pk__in=left).first()


def join(user: User) -> None:
    if user.is_guest:
        raise Refused(_("Random matches need an account."))
    with transaction.atomic():
        Lock.hold(_LOCK)
        if match_in_play(user):
            return
        now = timezone.now()
        Ticket.objects.filter(user=user, present_until__lt=now).delete()
        Ticket.objects.update_or_create({"present_until": now + PRESENCE}, user=user)
        push.announce(GROUP, "changed")
    seat_waiting_players()


def stay(user: User) -> None:
    held = Ticket.objects.filter(user=user, present_until__gt=outages.ago(LAPSE))
    held.update(present_until=timezone.now() + PRESENCE)


def drop_lapsed(user: User) -> bool:
    """Whether the player had a ticket, and has been away too long to keep it."""
    return bool(Ticket.objects.filter(user=user, present_until__lte=outages.ago(LAPSE)).delete()[0])


def step_away(user_id: int) -> None:
    Ticket.objects.filter(user=user_id).update(present_until=timezone.now())
    push.announce(GROUP, "changed")


@transaction.atomic
def cancel(user: User) -> None:
    Lock.hold(_LOCK)
    if Ticket.objects.filter(user=user).delete()[0]:
        push.announce(GROUP, "changed")


def forget_old_tickets() -> None:
    Ticket.objects.filter(present_until__lt=outages.ago(TICKET_AGE)).delete()


def present() -> QuerySet[Ticket]:
    return Ticket.objects.filter(present_until__gt=timezone.now())


def parties() -> list[list[Ticket]]:
    """Those who are waiting, in order of arrival, with nobody beside someone they have blocked."""
    tickets = list(present().select_related("user").order_by("created_at", "pk"))
    estranged = friends.estranged_pairs([ticket.user_id for ticket in tickets])
    found: list[list[Ticket]] = []
    for ticket in tickets:
        for party in found:
            if len(party) < SEATS and not any({ticket.user_id, t.user_id} in estranged for t in party):
                party.append(ticket)
                break
        else:
            found.append([ticket])
    return found


def seconds_left(party: list[Ticket]) -> float:
    waited = timezone.now().timestamp() - max(party[0].created_at.timestamp(), outages.last_outage())
    return max(float(settings.QUEUE_WAIT_SECONDS) - waited, 0)


def seat_waiting_players() -> None:
    if not Ticket.objects.exists():
        return
    outages.pull_back(Ticket.objects.all(), "created_at", "present_until")
    if not any(map(_is_ready, parties())):
        return
    with transaction.atomic():
        Lock.hold(_LOCK)
        for party in filter(_is_ready, parties()):
            _seat(party)
        push.announce(GROUP, "changed")


def _is_ready(party: list[Ticket]) -> bool:
    return len(party) == SEATS or not seconds_left(party)


def _seat(party: list[Ticket]) -> None:
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in party]).delete()
    people: list[creation.SeatSpec] = []
    for ticket in party:
        # Nobody is seated twice, so a seat that they left is now gone for good.
        for deserted in Match.objects.of(ticket.user_id).unfinished().filter(mode=RANDOM):
            ending.remove_player(deserted.pk, ticket.user_id)
        people.append(ticket.user_id)
    seats = creation.by_lot(people + [FILL_LEVEL] * (SEATS - len(people)))
    creation.create(MAIN_GAME, RANDOM, dict(MAIN_GAME.random_match or {}), seats, clock=CLOCK)
