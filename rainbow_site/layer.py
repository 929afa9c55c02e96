"""The channel layers. Each adds `publish`, a group send that any thread can make without waiting.

Channels' in-memory layer cannot be reached from another thread. The Redis one makes a socket, and a move,
wait for Redis, so that a hung Redis would hang the tables.
"""

import asyncio
import logging
from contextlib import suppress
from secrets import token_bytes, token_hex
from typing import Any

from channels.layers import BaseChannelLayer
from msgspec import msgpack
from redis import ConnectionError as RedisIsAway
from redis import Redis, RedisError
from redis import asyncio as async_redis

from games.play import outbox

Message = dict[str, Any]

CAPACITY = 100
PREFIX = "rainbow."
ORIGIN_BYTES = 8

logger = logging.getLogger(__name__)


class LocalChannelLayer(BaseChannelLayer):
    """Reaches the sockets of this process. A channel lasts until it is forgotten."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.channels: dict[str, asyncio.Queue[Message]] = {}
        self.groups: dict[str, set[str]] = {}
        self.loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self, prefix: str = "specific.") -> str:
        self.loop = asyncio.get_running_loop()
        self.channels[channel := prefix + token_hex(8)] = asyncio.Queue(CAPACITY)
        return channel

    async def forget(self, channel: str, groups: list[str]) -> None:
        for group in groups:
            await self.group_discard(group, channel)
        del self.channels[channel]

    async def send(self, channel: str, message: Message) -> None:
        self._put(channel, message)

    async def receive(self, channel: str) -> Message:
        return await self.channels[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self.groups.get(group, set())
        members.discard(channel)
        if not members:
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self.publish(group, message)

    def publish(self, group: str, message: Message) -> None:
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.deliver, group, message)

    def deliver(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            self._put(channel, message)

    def _put(self, channel: str, message: Message) -> None:
        with suppress(KeyError, asyncio.QueueFull):
            self.channels[channel].put_nowait(message)


class RedisChannelLayer(LocalChannelLayer):
    """Also reaches the other processes, through Redis pub/sub. Its own sockets never wait for that."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.origin = url, token_bytes(ORIGIN_BYTES)
        self.publisher = Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self.groups_changed = asyncio.Event()
        self.listener: asyncio.Task[None] | None = None
        self.is_alone = False  # no other process has sockets, so Redis would only echo

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        self.listener = self.listener or asyncio.create_task(self._listen())
        self.groups_changed.set()

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self.groups_changed.set()

    def publish(self, group: str, message: Message) -> None:
        super().publish(group, message)
        if not self.is_alone:
            outbox.send(self._relay, PREFIX + group, self.origin + msgpack.encode(message))

    def _relay(self, topic: str, payload: bytes) -> None:
        try:
            self.publisher.publish(topic, payload)
        except RedisIsAway:
            self.publisher.publish(topic, payload)  # on a new connection, in case Redis has restarted

    async def _listen(self) -> None:
        client = async_redis.Redis.from_url(self.url, socket_timeout=None, socket_keepalive=True)
        while True:
            try:
                async with client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    await pubsub.subscribe(PREFIX)
                    tasks.create_task(self._follow_groups(pubsub))
                    await self._read(client, pubsub)
            except* (RedisError, OSError):
                self.is_alone = False
                logger.warning("Pushes from other processes are not arriving, because Redis is away.")
            await asyncio.sleep(1)

    async def _follow_groups(self, pubsub: async_redis.client.PubSub) -> None:
        followed: set[str] = set()
        while True:
            self.groups_changed.clear()
            wanted = set(self.groups)
            if added := wanted - followed:
                await pubsub.subscribe(*(PREFIX + group for group in added))
            if dropped := followed - wanted:
                await pubsub.unsubscribe(*(PREFIX + group for group in dropped))
            followed = wanted
            await self.groups_changed.wait()

    async def _read(self, client: async_redis.Redis, pubsub: async_redis.client.PubSub) -> None:
        """Each process greets the others whenever it starts to listen, and all then count the listeners."""
        async for news in pubsub.listen():
            group = news["channel"].decode().removeprefix(PREFIX)
            if not group and news["type"] == "subscribe":
                await client.publish(PREFIX, self.origin)
            elif not group:
                self.is_alone = (await client.pubsub_numsub(PREFIX))[0][1] == 1
            elif news["type"] == "message" and not news["data"].startswith(self.origin):
                self.deliver(group, msgpack.decode(news["data"][ORIGIN_BYTES:]))
