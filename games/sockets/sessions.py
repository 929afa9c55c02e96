"""Finds the sockets whose sessions have ended with no push: expired, deleted, or ended by a command."""

import time
from collections.abc import Collection

from django.contrib.sessions.models import Session

from accounts.models import User
from games.sockets.page import PageSocket
from games.store.database import as_stored, by_key


def lapsed(pages: Collection[PageSocket]) -> list[PageSocket]:
    """Two queries for all of a process's sockets, so that a move pays for none."""
    live = by_key(Session, {page.session_key for page in pages}, "expire_date > %s", as_stored(time.time()))
    passwords = by_key(User, {page.user.pk for page in pages}, "password")
    return [
        page
        for page in pages
        if not live.get(page.session_key)
        or (isinstance(user := page.user, User) and user.password != passwords.get(user.pk))
    ]
