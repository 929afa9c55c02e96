"""The channel layers.

Each adds `publish`, a group send for threads that have no event loop, and `forget`, for a socket that has
ended in any way.
"""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import ConnectionError as RedisIsAway
from redis import Redis, RedisError

EXPIRY_SCAN_SECONDS = 5
FOR_EVER = 10**9
PREFIX = "rainbow"


class EmbeddedChannelLayer(InMemoryChannelLayer):
    _loop: asyncio.AbstractEventLoop | None = None
    _scanned_at = 0.0

    def __init__(self) -> None:
        super().__init__(group_expiry=FOR_EVER)  # by default, a page left open for a day stops hearing

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        for group in groups:
            await self.group_discard(group, channel)
        self.channels.pop(channel, None)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """Goes through the sockets' own loop, because this layer is not thread-safe."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver, group, message)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        """Unlike `group_send`, makes no task and no copy for each socket."""
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.capacity)
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._loop = asyncio.get_running_loop()
        return str(await super().new_channel(prefix))

    def _clean_expired(self) -> None:
        """Now and then. The stock layer scans every channel on every call."""
        if time.monotonic() - self._scanned_at > EXPIRY_SCAN_SECONDS:
            self._scanned_at = time.monotonic()
            super()._clean_expired()


class ProductionChannelLayer(RedisPubSubChannelLayer):
    def __init__(self, url: str) -> None:
        super().__init__(hosts=[url], prefix=PREFIX)
        self._publisher = Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        for group in groups:
            with suppress(RedisError):
                await self.group_discard(group, channel)
        # The stock layer does this only if its `receive` happens to be what is cancelled.
        self.channels.pop(channel, None)
        with suppress(RedisError):
            await self._get_shard(channel).unsubscribe(channel)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        channel, payload = f"{PREFIX}__group__{group}", self.serialize(message)
        try:
            self._publisher.publish(channel, payload)
        except RedisIsAway:
            self._publisher.publish(channel, payload)  # on a new connection, in case Redis has restarted
