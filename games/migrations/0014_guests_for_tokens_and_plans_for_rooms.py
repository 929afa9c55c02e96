from secrets import token_hex
from typing import Any
from zlib import crc32

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import migrations
from django.utils import timezone
from django.utils.crypto import salted_hmac

PLANNED = ("game", "options", "seats", "seats_follow", "added_cpus", "lineup", "clock", "level", "choices")
FIGURES = "fox panda frog cat owl rabbit lion penguin pig bear chick koala octopus dog monkey ghost"
TINTS = "teal pink violet peach slate plum sand ice cocoa lilac"
SESSION_SALT = "django.contrib.sessions.SessionStore"
PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def make_plans(apps: Any, schema_editor: Any) -> None:
    alias, Plan = schema_editor.connection.alias, apps.get_model("games", "Plan")
    rooms = apps.get_model("games", "Room").objects.using(alias).values("pk", *PLANNED)
    Plan.objects.using(alias).bulk_create([Plan(room_id=room.pop("pk"), **room) for room in rooms], 500)


def make_guests(apps: Any, schema_editor: Any) -> None:
    """One for each token that has a seat, with the face that the token gave them."""
    alias, guests = schema_editor.connection.alias, {}
    seats, results = (apps.get_model("games", name).objects.using(alias) for name in ("Seat", "Result"))
    users = apps.get_model("accounts", "User").objects.using(alias)
    for token in set(seats.filter(user=None).exclude(guest="").values_list("guest", flat=True)):
        face = "-".join(each[crc32(token.encode()) % len(each)] for each in (FIGURES.split(), TINTS.split()))
        guests[token] = guest = users.create(
            username=f"guest-{token_hex(12)}",
            password=make_password(None),
            is_guest=True,
            face=face,
            seen_at=timezone.now(),
        )
        results.filter(seat__guest=token).update(user=guest)
        seats.filter(guest=token).update(user=guest, as_guest=True)
    for session in apps.get_model("sessions", "Session").objects.using(alias).all() if guests else ():
        sign_in(session, guests)


def sign_in(session: Any, guests: dict[str, Any]) -> None:
    # `rainbow transfer` may run before the host has given the new site the old one's key.
    stored = [file.read_text().strip() for file in settings.DATA_DIR.glob("secret_key")]
    for key in (settings.SECRET_KEY, *stored):
        try:
            data = signing.loads(session.session_data, key=key, salt=SESSION_SALT)
        except signing.BadSignature:
            continue
        if guest := guests.get(data.pop("guest", None)):
            data["_auth_user_id"] = str(guest.pk)
            data["_auth_user_backend"] = settings.AUTHENTICATION_BACKENDS[0]
            data["_auth_user_hash"] = salted_hmac(
                PASSWORD_SALT, guest.password, key, algorithm="sha256"
            ).hexdigest()
            session.session_data = signing.dumps(data, key=key, salt=SESSION_SALT, compress=True)
            session.save()
        return


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_closed_at"),
        ("games", "0013_plans_and_move_ids"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(make_plans), migrations.RunPython(make_guests)]
