from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

MODERATOR_RIGHTS = (
    "moderate",
    "view_match",
    "view_room",
    "view_report",
    "view_moderationaction",
    "view_user",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.receivers")
        import_module("games.kinds").load()
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(using: str, **signal: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission
    from django.db import connections

    if "auth_permission" not in connections[using].introspection.table_names():
        return
    # Django makes each app's permissions in a handler of this same signal, which may not have run yet.
    for label in ("games", "accounts"):
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    group, _ = Group.objects.using(using).get_or_create(name="Moderators")
    group.permissions.add(*Permission.objects.using(using).filter(codename__in=MODERATOR_RIGHTS))
