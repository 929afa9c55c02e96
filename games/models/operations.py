from django.db import models


class Pulse(models.Model):
    """When a part of the site was last seen working."""

    name = models.CharField(primary_key=True, max_length=300)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Lock(models.Model):
    """A row to queue on, for work that has no single row of its own."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def hold(cls, name: str) -> None:
        """Until the transaction ends."""
        cls.objects.select_for_update().get_or_create(name=name)
