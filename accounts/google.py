"""Moving accounts that have a password over to Google."""

from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused

LEAVE_LINE = "openExternalBrowser=1"


def for_chats(link: str) -> str:
    """Google refuses sign-in inside LINE's own browser. LINE opens such a link in the usual one."""
    if not is_offered() or LEAVE_LINE in link:
        return link
    parts = urlsplit(link)
    return parts._replace(query="&".join(filter(None, [parts.query, LEAVE_LINE]))).geturl()


def is_offered() -> bool:
    return "google" in settings.SOCIALACCOUNT_PROVIDERS


def is_connected(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user).exists())


def unconnected() -> QuerySet[User]:
    accounts = User.objects.filter(is_active=True, is_guest=False)
    return accounts.exclude(pk__in=SocialAccount.objects.values("user"))


def can_be_claimed() -> bool:
    """Whether anyone could still connect an account by giving its password."""
    return is_offered() and settings.PASSWORD_CONNECTS_GOOGLE and unconnected().exists()


@transaction.atomic
def connect(user: User, account: SocialAccount) -> None:
    """Ties Google's id to the user, unless either is tied to another. Doing it twice is harmless."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if SocialAccount.objects.filter(user=user).exclude(uid=account.uid).exists():
        raise Refused(_("That player is already connected to a different Google account."))
    tied, _made = SocialAccount.objects.get_or_create(
        provider=account.provider, uid=account.uid, defaults={"user": user}
    )
    if tied.user_id != user.pk:
        raise Refused(
            _(
                "That Google account belongs to another player here. If you made that player by mistake, "
                "sign in to it in a private window, delete it in Settings, and connect again."
            )
        )
