"""The ways to play. Each folder holds one, with its policy in `kind.py`."""

from importlib import import_module

FOLDERS = ("cpu", "room", "random", "lesson", "daily", "cup", "beat", "device")


def load() -> None:
    """Each registers itself."""
    for folder in FOLDERS:
        import_module(f"{__name__}.{folder}.kind")
