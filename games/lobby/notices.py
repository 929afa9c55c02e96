"""What a player is told on whatever page they have open."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Block, User
from games.lobby import invites
from games.models import Invite, Match, Member, Room, Seat

INVITES_SHOWN = 3


@dataclass
class Notices:
    started: list[Match]  # games that have begun without the player
    unwelcome: list[Member]  # blocked players who have come into one of their rooms
    rematches: dict[Room, list[User]]  # who is asking this host for another game
    invites: list[Invite]


def notices_for(user: User) -> Notices:
    absent = Seat.objects.filter(user=user, arrived=False, left=False).values("match")
    blocked = Block.objects.filter(blocker=user).values("blocked")
    mine = Member.objects.filter(user=user, room=OuterRef("room"), kicked=False)
    unseen = Exists(mine.filter(seen_at__lt=OuterRef("joined_at")))
    rematches: dict[Room, list[User]] = {}
    for member in _between_games().filter(room__host=user, wants_rematch=True).exclude(user__in=blocked):
        rematches.setdefault(member.room, []).append(member.user)
    return Notices(
        started=list(Match.objects.unfinished().filter(pk__in=absent).defer("snapshot")),
        unwelcome=list(_between_games().filter(unseen, user__in=blocked)),
        rematches=rematches,
        invites=list(invites.open_to(user)[:INVITES_SHOWN]),
    )


def _between_games() -> QuerySet[Member]:
    playing = Exists(Match.objects.unfinished().filter(room=OuterRef("room")))
    members = Member.objects.filter(~playing, kicked=False, room__closed=False)
    return members.select_related("room", "user").order_by("pk")
