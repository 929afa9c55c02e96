from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_nickname_resets")]

    operations = [
        migrations.CreateModel(
            name="BarredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=200, unique=True)),
                ("nickname_key", models.TextField(db_index=True, editable=False)),
                ("skeleton_i", models.TextField(db_index=True, editable=False)),
                ("skeleton_l", models.TextField(db_index=True, editable=False)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="skeleton_i",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="skeleton_l",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
    ]
