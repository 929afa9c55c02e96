"""The reasons for voiding, and the player acted on, were only in the action log's text."""

import re
from typing import Any

from django.db import migrations


def copy_from_actions(apps: Any, schema_editor: Any) -> None:
    actions, matches, seats, users = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("games.ModerationAction", "games.Match", "games.Seat", "accounts.User")
    )
    for action in actions.order_by("pk"):
        if named := re.match(r"player (\d+)", action.target):
            actions.filter(pk=action.pk).update(player=users.filter(pk=named[1]).first())
            if action.action == "void results":
                voided = seats.filter(user=named[1], voided=True, void_note="")
                voided.filter(match__finished_at__lte=action.at).update(void_note=action.reason)
        elif action.action == "void game":
            matches.filter(pk=action.target.removeprefix("game ")).update(void_note=action.reason)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_presence_and_reasons")]
    operations = [migrations.RunPython(copy_from_actions, migrations.RunPython.noop)]
