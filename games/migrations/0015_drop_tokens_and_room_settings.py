from django.db import migrations

PLANNED = ("game", "options", "seats", "seats_follow", "added_cpus", "lineup", "clock", "level", "choices")


class Migration(migrations.Migration):
    dependencies = [("games", "0014_guests_for_tokens_and_plans_for_rooms")]

    operations = [
        migrations.RemoveField("seat", "guest"),
        *(migrations.RemoveField("room", name) for name in PLANNED),
    ]
