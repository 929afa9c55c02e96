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
from redis.asyncio.connection import AbstractConnection, ConnectionPool

from games.play import outbox

Message = dict[str, Any]
Command = tuple[str | bytes, ...]

CAPACITY = 100
BACKLOG = 10_000  # of commands that a hung Redis has not taken. Later pushes are lost, and made up for.
PREFIX = "rainbow."
ORIGIN_BYTES = 8
PATIENCE_SECONDS = 3
# A process learns late that it is no longer alone, so only a push that is made up for may skip Redis.
MADE_UP_FOR = "table.changed"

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
    """Also reaches the other processes, through Redis pub/sub. Its own sockets never wait for that.

    A process with sockets publishes on the connection that it listens on. The others use the outbox.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.origin = url, token_bytes(ORIGIN_BYTES)
        self.publisher = Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self.listener: asyncio.Task[None] | None = None
        self.commands: asyncio.Queue[Command] | None = None  # while it is connected
        self.alone_in: set[str] = set()  # groups that no other process hears, so Redis would only echo

    async def group_add(self, group: str, channel: str) -> None:
        self.listener = self.listener or asyncio.create_task(self._stay_connected())
        if group not in self.groups:
            self._change("SUBSCRIBE", group)
        await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.groups:
            self._change("UNSUBSCRIBE", group)

    def publish(self, group: str, message: Message) -> None:
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._relay_and_deliver, group, message)
        else:
            self._relay(group, message)

    def _change(self, command: str, group: str) -> None:
        """A message with nothing but its origin makes everyone in the group count the listeners again."""
        self.alone_in.discard(group)
        if self.commands:
            self.commands.put_nowait((command, PREFIX + group))
            self.commands.put_nowait(("PUBLISH", PREFIX + group, self.origin))

    def _relay_and_deliver(self, group: str, message: Message) -> None:
        """In this order, so that other processes draw their pages while this one does."""
        if group not in self.alone_in or message["type"] != MADE_UP_FOR:
            self._relay(group, message)
        self.deliver(group, message)

    def _relay(self, group: str, message: Message) -> None:
        topic, payload = PREFIX + group, self.origin + msgpack.encode(message)
        if self.commands is None:
            outbox.send(self._publish_and_wait, topic, payload)
        elif self.commands.qsize() < BACKLOG:
            self.commands.put_nowait(("PUBLISH", topic, payload))

    def _publish_and_wait(self, topic: str, payload: bytes) -> None:
        try:
            self.publisher.publish(topic, payload)
        except RedisIsAway:
            self.publisher.publish(topic, payload)  # on a new connection, in case Redis has restarted

    async def _stay_connected(self) -> None:
        # Only in protocol 3 may a subscriber publish.
        pool = ConnectionPool.from_url(self.url, protocol=3, socket_timeout=None, socket_keepalive=True)
        while True:
            line = pool.make_connection()  # type: ignore[no-untyped-call]
            commands, answered = asyncio.Queue[Command](), asyncio.Event()
            try:
                await asyncio.wait_for(line.connect(), PATIENCE_SECONDS)
                self.commands = commands
                for group in self.groups:
                    self._change("SUBSCRIBE", group)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_write(line, commands))
                    tasks.create_task(_ping(commands, answered))
                    await self._read(line, commands, answered)
            except* (RedisError, OSError):
                logger.warning("Pushes from other processes are not arriving, because Redis is away.")
            finally:
                self.commands, self.alone_in = None, set()
                await line.disconnect(nowait=True)
            await asyncio.sleep(1)

    async def _read(
        self, line: AbstractConnection, commands: asyncio.Queue[Command], answered: asyncio.Event
    ) -> None:
        while True:
            match await line.read_response(push_request=True, disable_decoding=True):
                case [b"message", topic, payload] if len(payload) == ORIGIN_BYTES:
                    self.alone_in.discard(_group_of(topic))
                    commands.put_nowait(("PUBSUB", "NUMSUB", topic))
                case [b"message", topic, payload] if not payload.startswith(self.origin):
                    self.deliver(_group_of(topic), msgpack.decode(payload[ORIGIN_BYTES:]))
                case [topic, 1] if _group_of(topic) in self.groups:
                    self.alone_in.add(_group_of(topic))
                case b"PONG":
                    answered.set()


def _group_of(topic: bytes) -> str:
    return topic.decode().removeprefix(PREFIX)


async def _ping(commands: asyncio.Queue[Command], answered: asyncio.Event) -> None:
    """Gives up a line that has gone silent, which TCP would keep for a quarter of an hour."""
    while True:
        answered.clear()
        commands.put_nowait(("PING",))
        await asyncio.wait_for(answered.wait(), PATIENCE_SECONDS)
        await asyncio.sleep(1)


async def _write(line: AbstractConnection, commands: asyncio.Queue[Command]) -> None:
    while True:
        await line.send_command(*await commands.get(), check_health=False)
