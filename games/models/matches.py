"""A game as it is stored: its log, and the facts that are not rules."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.kind import KINDS, Kind, slugs
from games.rules.seal import Seal

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(14))


def id_from(text: str) -> str:
    """Always the same for one text, and as hard to guess as a new one."""
    digest = salted_hmac("match id", text, algorithm="sha256").digest()
    return "".join(ID_ALPHABET[byte % len(ID_ALPHABET)] for byte in digest[:14])


class Status(models.TextChoices):
    LIVE = "live"
    PAUSED = "paused"
    FINISHED = "finished"
    STOPPED = "stopped"


class StopReason(models.TextChoices):
    ABANDONED = "abandoned", _("The game stopped because nobody was left.")
    RESIGNED = "resigned", _("The game was given up.")
    REPLACED = "replaced", _("The game was given up for a new one.")
    MODERATOR = "moderator", _("A moderator stopped the game.")
    DISMISSED = "dismissed", _("The game was put away unfinished.")
    HOST = "host", _("The host ended the game, with no result.")
    BELL = "bell", _("The bell rang.")
    FAULT = "fault", _("The game stopped because of a fault on the site, so it counts for nobody.")


UNFINISHED = (Status.LIVE, Status.PAUSED)


class MatchQuerySet(models.QuerySet["Match"]):
    def unfinished(self) -> "MatchQuerySet":
        return self.filter(status__in=UNFINISHED)

    def online(self) -> "MatchQuerySet":
        return self.filter(mode__in=slugs(lambda kind: kind.with_others))

    def alone(self) -> "MatchQuerySet":
        return self.exclude(mode__in=slugs(lambda kind: kind.with_others))

    def ended(self) -> "MatchQuerySet":
        return self.exclude(status__in=UNFINISHED)

    def of(self, user_id: int | None) -> "MatchQuerySet":
        return self.filter(pk__in=Seat.objects.of(user_id).values("match"))


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=14, default=new_id, editable=False)
    game = models.CharField(max_length=20)
    mode = models.CharField(max_length=10, help_text="The slug of its kind.")
    options = models.JSONField()
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="matches")
    clock = models.PositiveSmallIntegerField(default=0, help_text="Seconds a turn, or 0 for none.")
    pace = models.FloatField(default=1, help_text="Scales the CPUs' pause.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    fingerprint = models.CharField(
        max_length=64, default="", db_default="", editable=False, help_text="Of the seed."
    )
    seed = models.CharField(
        max_length=64, default="", db_default="", editable=False, help_text="As secret as the hands."
    )
    day = models.DateField(null=True, db_index=True, help_text="Whose daily deal it is.")

    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE, db_index=True)
    version = models.PositiveIntegerField(default=0, help_text="The length of the log.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts every change, logged or not.")
    prompt = models.PositiveIntegerField(default=0)
    move_ids = models.TextField(default="", db_default="", help_text="Of each seat's last move, with commas.")
    prompt_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True)
    cpus_owed_prompt = models.PositiveIntegerField(
        null=True, help_text="The prompt at which its CPUs have yet to be asked for a catch or a jump."
    )
    failures = models.PositiveIntegerField(default=0, help_text="Of its timer, in a row.")
    held = models.BooleanField(default=False, db_default=False, help_text="Paused by its room's host.")
    stuck = models.BooleanField(default=False)
    snapshot = models.BinaryField(default=b"", help_text="A cache of the folded log.")
    snapshot_version = models.PositiveIntegerField(default=0)
    snapshot_shape = models.PositiveIntegerField(
        default=0, help_text="Names the fields that it was made with."
    )

    finished_at = models.DateTimeField(null=True)
    margin = models.IntegerField(null=True, help_text="A finished daily deal's score. A cache of the log.")
    stop_reason = models.CharField(max_length=10, choices=StopReason, blank=True)
    stop_note = models.TextField(blank=True)
    voided = models.BooleanField(default=False)
    void_note = models.TextField(blank=True)
    shared = models.BooleanField(default=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = "game"
        # The sweep finds overdue games through `status`. An index on `due_at` would be rewritten each move.
        permissions = [("moderate", "Can moderate games, rooms, players and reports")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def kind(self) -> Kind:
        return KINDS[self.mode]

    @property
    def ended(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def seal(self) -> Seal | None:
        return Seal(self.fingerprint, self.seed) if self.fingerprint else None

    @property
    def public_seal(self) -> Seal | None:
        return self.seal and self.seal.closed() if self.has_secrets else self.seal

    @property
    def has_secrets(self) -> bool:
        return not self.ended or bool(self.secrecy)

    @property
    def secrecy(self) -> str | None:
        return self.kind.secrecy(self)


class SeatQuerySet(models.QuerySet["Seat"]):
    def of(self, user_id: int | None) -> "SeatQuerySet":
        return self.filter(user=user_id) if user_id else self.none()


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    cpu = models.CharField(max_length=10, blank=True)
    as_guest = models.BooleanField(default=False)
    alias = models.CharField(
        max_length=30, blank=True, db_default="", help_text="Of a person who shares another's device."
    )
    alias_face = models.CharField(max_length=24, blank=True, db_default="")

    away = models.BooleanField(default=False, help_text="A CPU is playing for the person.")
    left = models.BooleanField(default=False, help_text="Away by choice.")
    removed = models.BooleanField(default=False, help_text="Away, and may not come back.")
    removal_note = models.TextField(blank=True)
    arrived = models.BooleanField(
        default=True, help_text="Has opened the table. If never, there is no result."
    )
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Turns in a row that the clock ended.")
    waited = models.PositiveIntegerField(default=0, help_text="Seconds that the others have waited in vain.")
    ready_at_prompt = models.IntegerField(default=-1)
    hint_at_prompt = models.IntegerField(default=-1)
    hints = models.BooleanField(default=False, help_text="The room's host allows this person hints.")
    unexplained = models.CharField(
        max_length=60, blank=True, db_default="", help_text="What a newcomer has yet to meet, with spaces."
    )
    voided = models.BooleanField(default=False)
    void_note = models.TextField(blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(
                fields=["match", "user"], condition=Q(user__isnull=False), name="one_seat_a_player"
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.match_id}"


class LogEntry(models.Model):
    """One event of a game. Rows are only ever added."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    event = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"event {self.seq} of {self.match_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        kwargs["force_insert"] = True
        super().save(*args, **kwargs)


class Upload(models.Model):
    """A record that someone brought to watch. It belongs to no game, so it cannot touch stats."""

    id = models.CharField(primary_key=True, max_length=14, default=new_id, editable=False)
    text = models.TextField()
    size = models.PositiveIntegerField(default=0, help_text="Of the text, in bytes.")
    browser = models.CharField(max_length=40, default="", help_text="Whose share of the space it takes.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
