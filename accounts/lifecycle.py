"""Renaming and deleting an account."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import Q

from accounts import friends, nicknames
from accounts.models import BarredName, Block, User, new_token, placeholder_nickname
from accounts.signals import account_closing, nickname_changed


def rename(user: User, nickname: str, reset_reason: str = "") -> None:
    with transaction.atomic():
        user.nickname, user.nickname_reset_reason = nickname, reset_reason
        user.save(update_fields=["nickname", "nickname_reset_reason", *nicknames.keys(nickname)])
    _announce_name(user)


@transaction.atomic
def bar_nickname(user: User, nickname: str, reason: str) -> bool:
    """Bars the name, and takes it from the player if they still go by it. Returns whether they did."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    BarredName.objects.get_or_create(nicknames.keys(nickname), nickname=nickname)
    if user.deleted or not nicknames.look_alike(user.nickname, nickname):
        return False
    rename(user, placeholder_nickname(), reason)
    return True


@transaction.atomic
def delete_account(user: User) -> None:
    # Starting a game locks the player and then their games, so this takes them in that order.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    account_closing.send(User, user=user)
    SocialAccount.objects.filter(user=user).delete()
    EmailAddress.objects.filter(user=user).delete()
    friends.links_of(user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    user.groups.clear()
    user.user_permissions.clear()
    # Saving a blank user over the row clears every field, those added later included.
    name = f"gone-{new_token()}"
    blank = User(pk=user.pk, username=name, nickname=name, is_active=False, deleted=True)
    blank.set_unusable_password()
    blank.save()
    _announce_name(blank)


def _announce_name(user: User) -> None:
    # After the commit, because a game that ends takes the same two locks in the other order.
    transaction.on_commit(lambda: nickname_changed.send(User, user=user))
