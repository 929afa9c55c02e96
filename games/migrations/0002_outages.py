from typing import Any

from django.db import migrations, models


def forget_the_last_outage(apps: Any, schema_editor: Any) -> None:
    """It was kept as a pulse, and would now read as a part that had fallen silent."""
    apps.get_model("games", "Pulse").objects.using(schema_editor.connection.alias).filter(
        name="outage"
    ).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField(db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="failures",
            field=models.PositiveIntegerField(default=0, help_text="Of its timer, in a row."),
        ),
        migrations.AddField(
            model_name="pulse",
            name="seats",
            field=models.JSONField(default=list, help_text="Those that it is showing a timed round to."),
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
                    ("fault", "The game stopped because of a fault on the site, so it counts for nobody."),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(forget_the_last_outage, migrations.RunPython.noop),
    ]
