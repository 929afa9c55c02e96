from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_reasons_from_the_action_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="snapshot_shape",
            field=models.PositiveIntegerField(default=0, help_text="Names the fields that it was made with."),
        ),
    ]
