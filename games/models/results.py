"""What is worked out from logs and stored facts. `rainbow rebuild` can remake every row."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.matches import Match, Seat

PROVISIONAL_GAMES = 10


class Board(models.TextChoices):
    RATING = "rating", _("Rainbow rating")
    STREAK = "streak", _("Streak against Hard")
    PACE = "pace", _("Multi-Match pace")


class Result(models.Model):
    """How one seat did. Its key is the seat, so a result cannot count twice."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, db_index=False)
    game = models.CharField(max_length=20)
    mode = models.CharField(max_length=10)
    level = models.CharField(max_length=10, blank=True, help_text="Of the CPUs, in a CPU Match.")
    board = models.CharField(max_length=10, choices=Board, blank=True)
    finished_at = models.DateTimeField()
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    points = models.PositiveIntegerField()
    best_round = models.PositiveIntegerField()
    rounds = models.PositiveIntegerField()

    # The player's skill after a rated game.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rated_games = models.PositiveIntegerField(default=0)
    rating = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "board", "finished_at"]),
            models.Index(fields=["board", "finished_at"]),
        ]

    def __str__(self) -> str:
        return f"place {self.place} in {self.match_id}"


class Standing(models.Model):
    """A player's row on one leaderboard, for all time or for one week."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    board = models.CharField(max_length=10, choices=Board)
    period = models.CharField(max_length=8)
    score = models.IntegerField(help_text="Higher is better on every board.")
    games = models.PositiveIntegerField()
    provisional = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "board", "period"], name="one_standing")]
        indexes = [models.Index(fields=["board", "period", "-score", "user"])]

    def __str__(self) -> str:
        return f"{self.user} on {self.board}"
