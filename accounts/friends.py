"""Friend requests, friendships and blocks."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import nicknames, throttle
from accounts.models import Block, Friendship, User
from accounts.refusals import Refused

PRESENCE_ORDER = ("online", "playing", "offline")


@dataclass
class Circle:
    friends: list[User] = field(default_factory=list)
    asking_me: list[User] = field(default_factory=list)
    asked_by_me: list[User] = field(default_factory=list)


def circle_of(user: User) -> Circle:
    circle = Circle()
    for link in links_of(user).select_related("first", "second"):
        other = link.second if link.first_id == user.pk else link.first
        if link.accepted:
            circle.friends.append(other)
        else:
            (circle.asked_by_me if link.requester_id == user.pk else circle.asking_me).append(other)
    circle.friends.sort(key=lambda friend: (PRESENCE_ORDER.index(friend.presence), friend.nickname_key))
    return circle


def links_of(user: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(first=user) | Q(second=user))


def requests_to(user: User) -> QuerySet[Friendship]:
    return links_of(user).filter(accepted=False).exclude(requester=user)


def blocked_by(user: User) -> list[User]:
    return [block.blocked for block in Block.objects.filter(blocker=user).select_related("blocked")]


def find(typed: str) -> User:
    """By nickname, or by a pasted friend link."""
    players = User.objects.filter(deleted=False, is_guest=False)
    key = nicknames.fold(typed)
    token = key.rstrip("/").rpartition("/")[2]
    found = players.filter(nickname_key=key).first() or players.filter(friend_token=token).first()
    if not found:
        raise Refused(_("Nobody has that nickname."))
    return found


def relation(user: User, other: User) -> str:
    if has_blocked(user, other):
        return "blocked"
    link = Friendship.objects.filter(**_pair(user, other)).first()
    if not link:
        return "none"
    return "friend" if link.accepted else "asked" if link.requester_id == user.pk else "asking"


def has_blocked(blocker: User, other: User) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=other).exists()


def estranged_pairs(user_ids: Collection[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))


@transaction.atomic
def request(user: User, other: User) -> None:
    """Asking someone who has already asked you makes you friends."""
    if user == other:
        raise Refused(_("That is you."))
    if user.is_guest or other.is_guest:
        raise Refused(_("Guests have no friends list."))
    throttle.spend("friend request", f"user {user.pk}")
    _lock(user, other)
    if estranged_pairs([user.pk, other.pk]):
        raise Refused(_("You cannot send a request to this player."))
    Friendship.objects.get_or_create(defaults={"requester": user}, **_pair(user, other))
    _request_from(other, user).update(accepted=True)


def accept(user: User, other: User) -> None:
    if not _request_from(other, user).update(accepted=True):
        raise Refused(_("That request has been withdrawn."))


def remove(user: User, other: User) -> None:
    """Ends a friendship, or declines or withdraws a request."""
    Friendship.objects.filter(**_pair(user, other)).delete()


@transaction.atomic
def block(user: User, other: User) -> None:
    if user == other:
        raise Refused(_("That is you."))
    _lock(user, other)
    remove(user, other)
    Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()


def _pair(one: User, other: User) -> dict[str, int]:
    return {"first_id": min(one.pk, other.pk), "second_id": max(one.pk, other.pk)}


def _request_from(requester: User, recipient: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(requester=requester, **_pair(requester, recipient))


def _lock(one: User, other: User) -> None:
    """Keeps a request from slipping past a block made at the same moment."""
    User.objects.select_for_update(no_key=True).get(pk=min(one.pk, other.pk))
