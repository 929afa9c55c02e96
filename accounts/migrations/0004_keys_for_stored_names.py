from typing import Any

from django.db import migrations

from accounts import nicknames


def fill_keys(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    users, barred = (apps.get_model("accounts", name).objects.using(alias) for name in ("User", "BarredName"))
    for pk, nickname, taken_away in list(users.values_list("pk", "nickname", "barred_nickname_key")):
        keys = nicknames.keys(nickname)
        users.filter(pk=pk).update(skeleton_i=keys["skeleton_i"], skeleton_l=keys["skeleton_l"])
        if taken_away:
            barred.get_or_create(nicknames.keys(taken_away), nickname=taken_away)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_look_alike_names")]

    operations = [migrations.RunPython(fill_keys, migrations.RunPython.noop)]
