"""The channel layers. Each adds `publish`, a group send that any thread can make without waiting.

Channels' in-memory layer cannot be reached from another thread, and a hung Redis would hang the Redis one.
"""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from functools import cached_property
from secrets import token_hex
from typing import Any

from channels.layers import BaseChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from msgspec import msgpack
from redis import RedisError

Message = dict[str, Any]
CAPACITY, BACKLOG, PATIENCE_SECONDS = 100, 10_000, 3
WEB_PROCESSES = "web"  # the group in which each says every second that it is there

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
    """Also reaches the other processes, through channels-redis. Its own sockets never wait for that."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.origin = url, token_hex(8)
        self.owed = asyncio.Queue[tuple[str, Message | None]](BACKLOG)  # None: the group has come or gone
        self.heard_self = self.heard_others = 0.0

    @cached_property
    def line(self) -> asyncio.AbstractEventLoop:
        """The loop that talks to Redis. A process with no sockets has none of its own."""
        if (loop := self.loop) is None:
            threading.Thread(target=(loop := asyncio.new_event_loop()).run_forever, daemon=True).start()
        self.connecting = asyncio.run_coroutine_threadsafe(self._stay_connected(), loop)
        return loop

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        self.line.call_soon_threadsafe(self._owe, group, None)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self.line.call_soon_threadsafe(self._owe, group, None)

    def publish(self, group: str, message: Message) -> None:
        # A process learns late that it is no longer alone, so only a push that is made up for may skip Redis.
        is_alone = self.loop and self.heard_self - self.heard_others > PATIENCE_SECONDS
        if not (is_alone and message["type"] == "table.changed"):
            self.line.call_soon_threadsafe(self._owe, group, message)
        super().publish(group, message)

    def _owe(self, group: str, message: Message | None) -> None:
        with suppress(asyncio.QueueFull):
            self.owed.put_nowait((group, message))

    async def _stay_connected(self) -> None:
        while True:
            remote, self.heard_self = (
                RedisPubSubChannelLayer(hosts=[self.url], prefix="rainbow"),
                time.monotonic(),
            )
            try:
                async with asyncio.timeout(PATIENCE_SECONDS) as self.silence, asyncio.TaskGroup() as tasks:
                    inbox = await remote.new_channel()
                    for group in (WEB_PROCESSES, *self.groups):
                        await remote.group_add(group, inbox)
                    tasks.create_task(self._read(remote, inbox))
                    tasks.create_task(self._write(remote, inbox))
                    while True:
                        self._owe(WEB_PROCESSES, {"has_sockets": bool(self.loop)})
                        await asyncio.sleep(1)
            except* (RedisError, OSError) as errors:
                logger.warning("Pushes cannot pass between processes: %r", errors.exceptions[0])
            with suppress(RedisError, OSError):
                await asyncio.wait_for(remote.flush(), 1)
            self.owed = asyncio.Queue(BACKLOG)  # what was lost is made up for
            await asyncio.sleep(1)

    async def _write(self, remote: Any, inbox: str) -> None:
        while True:
            group, message = await self.owed.get()
            if message is None:
                await (remote.group_add if group in self.groups else remote.group_discard)(group, inbox)
            else:
                await remote.group_send(
                    group, {"by": self.origin, "to": group, "it": msgpack.encode(message)}
                )

    async def _read(self, remote: Any, inbox: str) -> None:
        while True:
            sent = await remote.receive(inbox)
            if (
                sent["by"] == self.origin
            ):  # the line works, which TCP would not doubt for a quarter of an hour
                self.heard_self = time.monotonic()
                self.silence.reschedule(self.line.time() + PATIENCE_SECONDS)
            elif sent["to"] != WEB_PROCESSES:
                self.deliver(sent["to"], msgpack.decode(sent["it"]))
            elif msgpack.decode(sent["it"])["has_sockets"]:
                self.heard_others = time.monotonic()
