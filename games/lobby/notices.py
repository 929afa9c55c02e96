"""What a player is told on whatever page they have open.

Every page asks, and there is seldom anything. So each kind begins with a query that costs next to nothing.
"""

from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Block, User
from games.lobby import door, invites, rooms, seat_claims
from games.models import Invite, Match, Member, Room, Seat, SeatClaim, SeatMove
from games.models.matches import UNFINISHED

SHOWN = 3


@dataclass
class Notices:
    started: list[Match] = field(default_factory=list)  # games that have begun without the player
    unwelcome: list[Member] = field(default_factory=list)  # blocked players who have come into their rooms
    at_table: list[tuple[str, User]] = field(default_factory=list)  # the same during a game, with its id
    rematches: dict[Room, list[User]] = field(default_factory=dict)  # who is asking this host for a game
    invites: list[Invite] = field(default_factory=list)
    claims: list[tuple[SeatClaim, bool]] = field(default_factory=list)  # with whether they may grant it now
    moves: list[SeatMove] = field(default_factory=list)


def notices_for(user: User) -> Notices:
    notices = Notices()
    if (absent := Seat.objects.filter(user=user.pk, arrived=False, left=False)).exists():
        notices.started = list(
            Match.objects.unfinished().filter(pk__in=absent.values("match")).defer("snapshot")
        )
    if blocked := list(Block.objects.filter(blocker=user.pk).values_list("blocked", flat=True)):
        _add_blocked(notices, user, blocked)
    if Member.objects.filter(room__host=user.pk, wants_rematch=True).exists():
        for member in _between_games().filter(room__host=user, wants_rematch=True).exclude(user__in=blocked):
            notices.rematches.setdefault(member.room, []).append(member.user)
    if not user.is_guest and Invite.objects.filter(recipient=user.pk).exists():
        notices.invites = list(invites.open_to(user)[:SHOWN])
    if SeatClaim.objects.exists():
        claims = seat_claims.to_be_judged_by(user)[:SHOWN]
        notices.claims = [(claim, seat_claims.may_grant(user, claim)) for claim in claims]
    if SeatMove.objects.exists():
        notices.moves = list(seat_claims.moves_to_tell(user)[:SHOWN])
    return notices


def _add_blocked(notices: Notices, user: User, blocked: list[int]) -> None:
    mine = Member.objects.filter(user=user, room=OuterRef("room"), kicked=False)
    unseen = Exists(mine.filter(seen_at__lt=OuterRef("joined_at")))
    notices.unwelcome = list(_between_games().filter(unseen, user__in=blocked))
    theirs = Room.objects.filter(closed=False, members__user=user, members__kicked=False)
    for room in theirs.filter(matches__status__in=UNFINISHED).distinct():
        there = door.people_here(room).filter(pk__in=blocked)
        notices.at_table += [(match.pk, other) for match in rooms.tables(room) for other in there]


def _between_games() -> QuerySet[Member]:
    playing = Exists(Match.objects.unfinished().filter(room=OuterRef("room")))
    members = Member.objects.filter(~playing, kicked=False, room__closed=False)
    return members.select_related("room", "user").order_by("pk")
