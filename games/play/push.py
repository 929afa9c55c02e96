"""Tells open pages what has changed, after the commit. A push may be lost, and never fails its caller."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.store.table import AnyTable


def table_group(match_id: str) -> str:
    return f"table.{match_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def table_changed(table: AnyTable) -> None:
    """This process's sockets get the table itself, which nothing changes once it is stored."""
    _after_commit(table_group(table.id), {"type": "table.changed", "slug": table.slug, "table": table})


def announce(group: str, event: str, hidden_from: Iterable[int] = (), **detail: Any) -> None:
    """Raises a DOM event of this name on every page in the group, but for those of the users named."""
    frame = {"event": event, **detail}
    _after_commit(group, {"type": "page.event", "frame": frame, "hidden_from": list(hidden_from)})


def announce_to(user_ids: Iterable[int], event: str) -> None:
    for user_id in user_ids:
        announce(user_group(user_id), event)


def notify(user_ids: Iterable[int]) -> None:
    """Makes every page of these players fetch its notices again."""
    announce_to(user_ids, "notices")


def recheck(group: str) -> None:
    """Makes each socket in the group ask again whether it may stay open."""
    _after_commit(group, {"type": "access.changed"})


def _after_commit(group: str, message: dict[str, Any]) -> None:
    transaction.on_commit(partial(get_channel_layer().publish, group, message), robust=True)
