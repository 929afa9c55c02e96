"""How large a request's body may be."""

from functools import cache

from django.conf import settings
from django.urls import reverse

from games.rules.record import MAX_BYTES


def takes_a_record(path: str) -> bool:
    return path == _upload_path()


@cache
def _upload_path() -> str:
    return reverse("upload")


def limit_for(path: str) -> int:
    form: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return form + MAX_BYTES if takes_a_record(path) else form
