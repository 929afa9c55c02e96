"""Beat my deal."""

from django.db import models
from django.urls import reverse

from accounts.models import new_token
from games.models.lobby import Regular
from games.models.matches import Match, Seat


class SharedDeal(models.Model):
    """A finished game that others may play too. Its link shows them how this seat did."""

    token = models.CharField(max_length=24, unique=True, default=new_token)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"shared deal {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared_deal", args=[self.token])


class Attempt(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    deal = models.ForeignKey(SharedDeal, models.SET_NULL, null=True, related_name="+")
    is_shown = models.BooleanField(default=False, help_text="To whoever shared the deal.")
    first_game = models.CharField(max_length=14, help_text="The id of the game whose CPUs' dice it shares.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"attempt {self.pk}"


class PostedDeal(models.Model):
    """On a kept room's page, for as long as its poster belongs there."""

    poster = models.ForeignKey(Regular, models.CASCADE, related_name="+")
    deal = models.ForeignKey(SharedDeal, models.CASCADE, related_name="posts")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["poster", "deal"], name="a_deal_is_posted_once")]

    def __str__(self) -> str:
        return f"post {self.pk}"
