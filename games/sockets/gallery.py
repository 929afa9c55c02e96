"""A table's watchers share one channel in each language, so that a move wakes one task and not hundreds."""

import asyncio
import logging
from typing import ClassVar

from channels.layers import get_channel_layer

from games.sockets.page import PageSocket

logger = logging.getLogger(__name__)


class Gallery:
    open: ClassVar[dict[tuple[str, str], "Gallery"]] = {}

    def __init__(self, group: str, language: str, channel: str) -> None:
        self.group, self.language, self.channel, self.layer = group, language, channel, get_channel_layer()
        self.watchers: set[PageSocket] = set()
        self.following = asyncio.create_task(self._follow())  # in its first watcher's language

    @classmethod
    async def take_over(cls, socket: PageSocket, group: str) -> "Gallery":
        """Hears the group on the socket's behalf from now on."""
        layer, key = socket.layer, (group, socket.language)
        if key not in cls.open:
            cls.open[key] = cls(*key, await layer.new_channel())
            await layer.group_add(group, cls.open[key].channel)
        cls.open[key].watchers.add(socket)
        await layer.group_discard(group, socket.channel_name)
        return cls.open[key]

    async def let_go(self, socket: PageSocket) -> None:
        self.watchers.remove(socket)
        if not self.watchers:
            del self.open[self.group, self.language]
            self.following.cancel()
            await self.layer.forget(self.channel, [self.group])

    async def _follow(self) -> None:
        while True:
            message = await self.layer.receive(self.channel)
            await asyncio.sleep(0)  # The players are served first, and checks of access get under way.
            for socket in list(self.watchers):
                try:
                    # Whatever may have to wait goes to the socket's own task.
                    if message["type"] == "table.changed" and not socket.checking.locked():
                        await socket.dispatch(message)
                    else:
                        await self.layer.send(socket.channel_name, message)
                except Exception as error:
                    logger.error("A watcher could not follow a push (%s).", type(error).__name__)
