"""Starts Django for a command, turning a bad setting into one line."""

import gc
import os
import sys
from importlib import import_module

import django
from django.core.management import execute_from_command_line

from rainbow_site.environment import BadSetting


def load_settings() -> None:
    gc.set_threshold(10_000)  # starting makes many objects and little garbage
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings"))
    except BadSetting as error:
        sys.exit(f"rainbow: {error}")


def start_django() -> None:
    load_settings()
    django.setup()


def manage(argv: list[str]) -> None:
    load_settings()
    execute_from_command_line(argv)
