from django.db import models


class Pulse(models.Model):
    """When a part of the site was last seen working."""

    name = models.CharField(primary_key=True, max_length=300)
    at = models.DateTimeField()
    seats = models.JSONField(default=list, help_text="Those that it is showing a timed round to.")

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """A time when the site, or a part of it, was away."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Lock(models.Model):
    """A row to queue on, for work that has no single row of its own."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def hold(cls, name: str) -> None:
        """Until the transaction ends."""
        cls.objects.select_for_update().get_or_create(name=name)
