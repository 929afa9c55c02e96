from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import new_token
from games.models.lobby import Room
from games.models.matches import Match, Seat

FINAL = 0  # as a game's heat


class Cup(models.Model):
    """Heats at many tables, then a final. It changes only under its room's lock, and outlasts the room."""

    token = models.CharField(max_length=24, unique=True, default=new_token, help_text="Opens its results.")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="cups")
    options = models.JSONField()
    heats = models.PositiveSmallIntegerField()
    heat = models.PositiveSmallIntegerField(default=0, help_text="The latest that has been dealt.")
    in_final = models.BooleanField(default=False)
    resting = models.BooleanField(default=False, help_text="Between heats.")
    paused = models.BooleanField(default=False, help_text="No more is dealt until the host says.")
    stage_at = models.DateTimeField(default=timezone.now, help_text="When this heat, rest or final began.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, db_index=True)
    stopped = models.BooleanField(default=False, help_text="Ended early, with no winner.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=models.Q(ended_at=None), name="one_cup_a_room")
        ]

    def __str__(self) -> str:
        return f"cup {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("cup_results", args=[self.token])


class CupGame(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_cup")
    cup = models.ForeignKey(Cup, models.CASCADE, related_name="games")
    heat = models.PositiveSmallIntegerField(help_text="0 is the final.")
    number = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["cup", "heat", "number"], name="a_heat_is_dealt_once")]

    def __str__(self) -> str:
        return f"heat {self.heat}, table {self.number}"


class CupScore(models.Model):
    """How a person did in an ended game. The first three figures follow from its log."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    game = models.ForeignKey(CupGame, models.CASCADE, related_name="scores")
    points = models.PositiveIntegerField(help_text="In the final, the game's own total.")
    went_out = models.BooleanField()
    held = models.PositiveIntegerField()
    gone = models.BooleanField(help_text="Had left, or a CPU had held the seat for the last 30 s.")
    struck = models.BooleanField(default=False, help_text="Removed from the room before the cup ended.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.points} points at {self.game}"
