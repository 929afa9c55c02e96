from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "rainbow_site"

    def ready(self) -> None:
        # Makes the configured Celery app the one that every thread schedules with.
        import_module("rainbow_site.celery")
