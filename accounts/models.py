import secrets
from datetime import UTC, datetime, timedelta
from typing import Any

from django.contrib.auth.hashers import check_password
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


class User(AbstractUser):
    REQUIRED_FIELDS = []

    nickname = models.CharField(max_length=nicknames.MAX_LENGTH)
    nickname_key = models.CharField(max_length=200, unique=True, editable=False)
    # What a moderator last took away, and why. The reason shows until the player picks a new name.
    barred_nickname_key = models.CharField(max_length=200, default="", editable=False)
    nickname_reset_reason = models.TextField(default="", editable=False)
    friend_token = models.CharField(max_length=24, unique=True, default=new_token, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False)
    played_at = models.DateTimeField(null=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True)
    # A deleted account leaves this empty row, so that other people's games and ratings stay whole.
    deleted = models.BooleanField(default=False)

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return _("Anonymous") if self.deleted else self.nickname

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.nickname:
            usable = len(self.username) <= nicknames.MAX_LENGTH and "@" not in self.username
            free = usable and not User.objects.filter(nickname_key=nicknames.fold(self.username)).exists()
            self.nickname = self.username if free else placeholder_nickname()
        self.nickname_key = nicknames.fold(self.nickname)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    def check_password(self, raw_password: str) -> bool:
        """Django would also renew an older kind of hash, which signs the player's other devices out."""
        return check_password(raw_password, self.password)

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
