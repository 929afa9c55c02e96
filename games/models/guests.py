import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.lobby import Room


def new_number() -> int:
    return 10 + secrets.randbelow(90)


class SeatClaim(models.Model):
    """A guest says that another guest's place in a room is theirs, from a browser that has forgotten it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    claimant = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField(default=new_number, help_text="Shown to both, to compare.")
    refused = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["room", "claimant"], name="one_claim_a_room")]

    def __str__(self) -> str:
        return f"claim to {self.holder} in {self.room}"


class SeatMove(models.Model):
    """A claim that was granted, kept while there are people to tell."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    former = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    heir = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    judge = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"seat of {self.former} in {self.room}"
