"""What the coach made of an ended game. It hangs on the seat, and only the seat's player sees it."""

from django.db import models
from django.utils import timezone

from games.models.matches import Seat


class Grade(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    coach = models.CharField(
        max_length=20, help_text="The version that gave it. It is never worked out again."
    )
    figure = models.FloatField(null=True, help_text="A grade from 0 to 100, or Multi-Match's skill.")
    why_not = models.CharField(max_length=10, blank=True)
    luck = models.FloatField(null=True, help_text="Strong cards, less the average for as many cards.")
    costs = models.JSONField(default=dict, help_text="The chance of winning that each kind of slip gave up.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"grade of seat {self.pk}"


class Slip(models.Model):
    """A position to practise."""

    grade = models.ForeignKey(Grade, models.CASCADE, related_name="slips")
    frame = models.PositiveIntegerField(help_text="How many events came before it.")
    cost = models.FloatField()
    misses = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="Empty once it has been solved.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"slip {self.pk}"
