import secrets
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import nicknames

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
ONLINE_WITHIN = timedelta(seconds=60)


def new_token() -> str:
    return secrets.token_hex(12)


def placeholder_nickname() -> str:
    return f"Player {secrets.randbelow(10**8):08}"


def looking_like(nickname: str) -> Q:
    """Finds the players, or the barred names, that `nicknames.look_alike` would."""
    return Q(*nicknames.keys(nickname).items(), _connector=Q.OR)


class User(AbstractUser):
    REQUIRED_FIELDS = []

    nickname = models.CharField(max_length=nicknames.MAX_LENGTH)
    nickname_key = models.CharField(max_length=200, db_index=True, editable=False)
    # Not unique: look-alikes that are already stored stay valid.
    skeleton_i = models.TextField(default="", db_index=True, editable=False)
    skeleton_l = models.TextField(default="", db_index=True, editable=False)
    # Shows until the player picks a new name.
    nickname_reset_reason = models.TextField(default="", editable=False)
    friend_token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False)
    played_at = models.DateTimeField(null=True, editable=False)
    # When a guest's last page closed, until another is heard from.
    closed_at = models.DateTimeField(null=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True)
    # A deleted account leaves this empty row, so that other people's games and ratings stay whole.
    deleted = models.BooleanField(default=False)
    # A guest has a session but no account, and may have no nickname yet. See accounts/guests.py.
    is_guest = models.BooleanField("guest", default=False, editable=False)
    # Stands for the address that a guest came from, so that more guests bring no more allowance.
    address_key = models.CharField(max_length=24, default="", editable=False)
    # Who a guest became, for the links to them that are still on other people's pages.
    heir = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", editable=False)
    face = models.CharField(max_length=20, blank=True, editable=False)

    class Meta:
        verbose_name = "player"
        constraints = [
            models.UniqueConstraint(
                fields=["nickname_key"], condition=Q(is_guest=False), name="one_account_a_nickname"
            )
        ]
        indexes = [models.Index(fields=["seen_at"], condition=Q(is_guest=True), name="guests_by_last_visit")]

    def __str__(self) -> str:
        return _("Anonymous") if self.deleted else self.nickname or _("Guest")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.nickname and not self.is_guest:
            usable = len(self.username) <= nicknames.MAX_LENGTH and "@" not in self.username
            free = usable and not User.objects.filter(looking_like(self.username), is_guest=False).exists()
            self.nickname = self.username if free else placeholder_nickname()
        for column, key in nicknames.keys(self.nickname).items():
            setattr(self, column, key)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    @property
    def other_sign_in_name(self) -> str:
        """The username, if the player signs in with it and it is no longer their nickname."""
        in_use = self.has_usable_password() and (self.is_staff or not settings.SOCIALACCOUNT_ONLY)
        return self.username if in_use and nicknames.fold(self.username) != self.nickname_key else ""

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_suspended_for_good(self) -> bool:
        return self.suspended_until == FOR_GOOD

    @property
    def presence(self) -> str:
        recently = timezone.now() - ONLINE_WITHIN
        if self.played_at and self.played_at > recently:
            return "playing"
        return "online" if self.seen_at and self.seen_at > recently else "offline"


class BarredName(models.Model):
    """A name that a moderator took away. Nobody may take it, or one that looks like it."""

    nickname = models.CharField(max_length=200, unique=True)
    nickname_key = models.TextField(db_index=True, editable=False)
    skeleton_i = models.TextField(db_index=True, editable=False)
    skeleton_l = models.TextField(db_index=True, editable=False)

    def __str__(self) -> str:
        return self.nickname


class Friendship(models.Model):
    """One row for a pair, the lower id first, so two requests that cross cannot make two."""

    first = models.ForeignKey(User, models.CASCADE, related_name="+")
    second = models.ForeignKey(User, models.CASCADE, related_name="+")
    requester = models.ForeignKey(User, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_friendship_a_pair"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="friendship_is_ordered"),
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
