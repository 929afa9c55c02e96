"""The channel layers. Each adds `publish`, a group send that any thread can make without waiting.

Channels' in-memory layer cannot be reached from another thread, and channels-redis costs too much CPU a move.
"""

import asyncio
import logging
from contextlib import suppress
from secrets import token_hex
from typing import Any

from channels.layers import BaseChannelLayer
from msgspec import msgpack
from redis import Redis, RedisError
from redis.asyncio import Redis as AsyncRedis
from redis.asyncio.client import PubSub

from games.play import outbox

Message = dict[str, Any]
CAPACITY, BACKLOG, PATIENCE_SECONDS = 100, 10_000, 3
PREFIX, GREETING = "rainbow.", Message()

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
        self.groups.get(group, set()).discard(channel)
        if not self.groups.get(group):
            self.groups.pop(group, None)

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
        self.url, self.origin, self.fault = url, token_hex(8).encode(), ""
        self.publisher = Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self.listener: asyncio.Task[None] | None = None
        self.owed = asyncio.Queue[tuple[str, Message | None]](BACKLOG)  # None: the group has come or gone
        self.listeners: dict[str, list[int]] = {}  # how many processes heard each group's last push

    async def group_add(self, group: str, channel: str) -> None:
        self.listener = self.listener or asyncio.create_task(self._stay_connected())
        if group not in self.groups:
            self._owe(group, None)
        await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.groups:
            self.listeners.pop(group, None)
            self._owe(group, None)

    def publish(self, group: str, message: Message) -> None:
        if not (self.listener and self.loop) or self.loop.is_closed():
            outbox.send(self.publisher.publish, PREFIX + group, self.origin + msgpack.encode(message))
        # A process learns late that it is no longer alone, so only a push that is made up for may skip Redis.
        elif self.listeners.get(group) != [1] or message["type"] != "table.changed":
            self.loop.call_soon_threadsafe(self._owe, group, message)
        super().publish(group, message)  # second, so that other processes draw while this one does

    def _owe(self, group: str, message: Message | None) -> None:
        with suppress(asyncio.QueueFull):
            self.owed.put_nowait((group, message))

    async def _stay_connected(self) -> None:
        while True:
            client = AsyncRedis.from_url(self.url, single_connection_client=True, socket_timeout=None)
            try:
                async with asyncio.timeout(PATIENCE_SECONDS) as silence, client, client.pubsub() as line:
                    await line.subscribe(*(PREFIX + name for name in (self.origin.decode(), *self.groups)))
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._read(line, silence))
                        tasks.create_task(self._write(client, line))
                        while True:  # hearing itself shows that both lines work, which TCP is slow to doubt
                            await asyncio.sleep(1)
                            self._owe(self.origin.decode(), GREETING)
            except* (RedisError, OSError) as errors:
                if self.fault != (fault := str(errors.exceptions[0]) or "it does not answer"):
                    logger.warning("Pushes cannot pass through Redis to other processes: %s", fault)
                self.fault = fault
            self.owed, self.listeners = asyncio.Queue(BACKLOG), {}  # what was lost is made up for
            await asyncio.sleep(1)

    async def _write(self, client: AsyncRedis, line: PubSub) -> None:
        while True:
            group, message = await self.owed.get()
            if message is None:
                await (line.subscribe if group in self.groups else line.unsubscribe)(PREFIX + group)
            else:
                heard_by = self.listeners.get(group, [])  # a greeting that comes meanwhile replaces this list
                heard_by[:] = [await client.publish(PREFIX + group, self.origin + msgpack.encode(message))]

    async def _read(self, line: PubSub, silence: asyncio.Timeout) -> None:
        async for heard in line.listen():
            group, data = heard["channel"].decode().removeprefix(PREFIX), heard["data"]
            if group == self.origin.decode():
                silence.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
                self.fault = self.fault if heard["type"] == "subscribe" else ""
            elif heard["type"] == "subscribe" and group in self.groups:
                self.listeners[group] = []
                self._owe(group, GREETING)
            elif heard["type"] == "message" and not data.startswith(self.origin):
                if message := msgpack.decode(data[len(self.origin) :]):
                    self.deliver(group, message)
                elif group in self.listeners:
                    self.listeners[group] = []
