"""Each date's deal, and when it stops being a secret."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

from games.rules.seal import Seal, seal_of

# A date lasts longest at UTC−12, where it ends at noon UTC of the next.
_UNTIL_OVER_EVERYWHERE = timedelta(days=1, hours=12)


def secret_until(day: date) -> datetime:
    return datetime.combine(day, time(), UTC) + _UNTIL_OVER_EVERYWHERE


def is_secret(day: date | None) -> bool:
    """Whether someone, somewhere, may still begin that date's deal."""
    return day is not None and timezone.now() < secret_until(day)


class Deal(models.Model):
    """Made when it is first played. Par is stored, because a later release's Hard may play otherwise."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, editable=False)
    par = models.IntegerField()
    par_record = models.TextField(editable=False, help_text="The game that set par, without its seal.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.day.isoformat()

    @property
    def seal(self) -> Seal:
        return seal_of(self.seed)

    @property
    def public_seal(self) -> Seal:
        return self.seal.closed() if is_secret(self.day) else self.seal
