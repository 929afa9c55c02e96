"""Reactions are pushed, and kept for a moment for the pages that poll. They are no part of a game."""

import time
from contextlib import suppress
from secrets import token_hex
from typing import Any

from django.core.cache import cache
from redis import RedisError

from accounts import throttle
from accounts.models import Block
from games.play import push

KEPT_SECONDS = 4


def send(match_id: str, sender: int | str, user_id: int | None, reaction: str) -> None:
    """`sender` is a seat, or the name of someone who has none."""
    blockers = list(Block.objects.filter(blocked=user_id or 0).values_list("blocker", flat=True))
    news: dict[str, Any] = {
        "id": token_hex(4),
        "seat" if isinstance(sender, int) else "name": sender,
        "reaction": reaction,
    }
    push.announce(push.table_group(match_id), "reaction", blockers, **news)
    if not throttle.store_is_away():
        with suppress(RedisError):
            cache.set(
                f"reactions.{match_id}", [*_kept(match_id), (time.time(), blockers, news)], KEPT_SECONDS
            )


def recent(match_id: str, viewer_id: int | None) -> list[dict[str, Any]]:
    if not throttle.store_is_away():
        with suppress(RedisError):
            return [news for _, blockers, news in _kept(match_id) if viewer_id not in blockers]
    return []


def _kept(match_id: str) -> list[Any]:
    return [each for each in cache.get(f"reactions.{match_id}", []) if time.time() - each[0] < KEPT_SECONDS]
