"""A test whose program is missing is skipped, but never in CI."""

import os

import pytest

from scripts.harness.tools import find_program


def need(found, remedy):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)
    return found


def program(name, packages):
    return need(find_program(name), f"This needs {name}. On Debian: apt-get install {packages}")
