import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

# No two of these look alike, and few sound alike.
CODE_ALPHABET = "ACFHKMQRUWXY34679"
CODE_LENGTH = 6


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


class Room(models.Model):
    """People, a door and a screen. It may have several tables going, and its plan says what comes next."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # A game night has none while it is empty.
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    idempotency_key = models.CharField(max_length=24, blank=True, help_text="Of the button that made it.")
    locked = models.BooleanField(default=False)
    watchable = models.BooleanField(default=False)
    admits_guests = models.BooleanField(default=False)
    game_night = models.BooleanField(
        default=False, help_text="Opened by its screen, and outlasts its people."
    )
    run_from_screen = models.BooleanField(
        default=False, db_default=False, help_text="By the browser that opened it, with no host."
    )
    screen_token = models.CharField(max_length=24, blank=True, db_index=True)
    kept = models.BooleanField(
        default=False, db_default=False, help_text="It lasts until a year goes by unused."
    )
    name = models.CharField(max_length=30, blank=True, db_default="", help_text="Of a kept room.")
    zone = models.CharField(
        max_length=64, default="UTC", db_default="UTC", help_text="Where its months turn."
    )
    closed = models.BooleanField(default=False, db_index=True)
    closing_note = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Counts the changes that every page shows.")
    touched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])


class Plan(models.Model):
    """What a room plays next, and who sits where. It changes only under its room's lock."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="plan")
    game = models.CharField(max_length=20)
    options = models.JSONField()
    seats = models.PositiveSmallIntegerField()
    seats_follow = models.BooleanField(default=False, help_text="There is a seat for everyone who comes.")
    added_cpus = models.PositiveSmallIntegerField(default=0, help_text="While seats follow the people.")
    lineup = models.JSONField(
        default=list, help_text="Each seat's player or null. Empty leaves it to chance."
    )
    clock = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=10)
    pace = models.FloatField(default=1, db_default=1, help_text="Scales the CPUs' pause.")
    choices = models.JSONField(default=dict, help_text="The settings form, with what this game does not use.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"plan of {self.room}"


class Member(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    wants_rematch = models.BooleanField(default=False)
    queued = models.PositiveIntegerField(default=0, help_text="The lowest are seated first.")
    sitting_out = models.BooleanField(default=False, help_text="On the bench until they ask to play.")
    hints = models.BooleanField(default=False)
    kicked = models.BooleanField(default=False)
    removal_note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_membership_a_room")]

    def __str__(self) -> str:
        return f"{self.user} in {self.room}"


class Regular(models.Model):
    """Someone who belongs to a kept room: to its pages, a member. They are a `Member` while in its lobby."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="regulars")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    keeps = models.BooleanField(default=False, help_text="Has the say over who belongs.")
    shares_from = models.DateField(null=True, help_text="The day on which they were told what is shared.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="a_regular_once_a_room")]

    def __str__(self) -> str:
        return f"{self.user} of {self.room}"


class HostSettings(models.Model):
    """What someone last chose as a host, for their next room."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    room_fields = models.JSONField()

    def __str__(self) -> str:
        return str(self.user)


class Invite(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="invites")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "recipient"], name="one_invite_a_room")]

    def __str__(self) -> str:
        return f"{self.recipient} to {self.room}"


class Ticket(models.Model):
    """A place in the queue for a random match."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.user)
