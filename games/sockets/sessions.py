"""Finds the sockets whose sessions have ended with no push: expired, deleted, or ended by a command."""

from collections.abc import Collection

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.sockets.page import PageSocket


def lapsed(pages: Collection[PageSocket]) -> list[PageSocket]:
    """Two queries for all of a process's sockets, so that a move pays for none."""
    sessions = Session.objects.filter(pk__in={page.session_key for page in pages})
    live = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in={page.user.pk for page in pages})
    passwords = dict(users.values_list("pk", "password"))
    return [
        page
        for page in pages
        if page.session_key not in live
        or (isinstance(user := page.user, User) and user.password != passwords.get(user.pk))
    ]
