from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_keys_for_stored_names")]

    operations = [migrations.RemoveField(model_name="user", name="barred_nickname_key")]
