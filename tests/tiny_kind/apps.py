from importlib import import_module

from django.apps import AppConfig


class SprintConfig(AppConfig):
    name = "tests.tiny_kind"

    def ready(self):
        import_module("tests.tiny_kind.kind")
