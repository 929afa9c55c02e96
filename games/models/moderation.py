from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.matches import Match


class Report(models.Model):
    class Kind(models.TextChoices):
        NICKNAME = "nickname", _("Their nickname")
        CONDUCT = "conduct", _("Their conduct")

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    nickname = models.CharField("nickname at the time", max_length=30)
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.TextField(max_length=500, blank=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+", verbose_name="game")
    created_at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False, db_index=True)

    def __str__(self) -> str:
        return f"report {self.pk}, on {self.nickname}"


class ModerationAction(models.Model):
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=60)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    target = models.CharField(max_length=100)
    reason = models.TextField()

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"
