import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_outages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="void_note",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="member",
            name="wants_rematch",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="moderationaction",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="choices",
            field=models.JSONField(
                default=dict, help_text="The settings form, with what this game does not use."
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="idempotency_key",
            field=models.CharField(blank=True, help_text="Of the button that made it.", max_length=24),
        ),
        migrations.AddField(
            model_name="seat",
            name="arrived",
            field=models.BooleanField(
                default=True, help_text="Has opened the table. If never, there is no result."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="void_note",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="waited",
            field=models.PositiveIntegerField(
                default=0, help_text="Seconds that the others have waited in vain."
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="stop_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("abandoned", "The game stopped because nobody was left."),
                    ("resigned", "The game was given up."),
                    ("replaced", "The game was given up for a new one."),
                    ("moderator", "A moderator stopped the game."),
                    ("dismissed", "The game was put away unfinished."),
                    ("fault", "The game stopped because of a fault on the site, so it counts for nobody."),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="timeouts",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Turns in a row that the clock ended."
            ),
        ),
    ]
