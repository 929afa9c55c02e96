"""A leaner loop for Channels' consumers.

The stock one makes two tasks for each message, and hops to a thread to check database connections that our
sockets never use. This replaces `__call__` and `dispatch`, and sets the attributes that they would have set.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name
from channels.exceptions import StopConsumer
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


class LeanConsumer(AsyncConsumer):
    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.channel_layer = scope, send, get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        pushes = None
        try:
            with suppress(StopConsumer):
                await self.dispatch(await receive())
                # As in the stock loop, no push is handled until the connection has been.
                pushes = asyncio.create_task(self._follow_pushes())
                while True:
                    await self.dispatch(await receive())
        finally:
            if pushes:
                pushes.cancel()
            await self.channel_layer.forget(self.channel_name, self.groups)

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def _follow_pushes(self) -> None:
        while True:
            message = await self.channel_layer.receive(self.channel_name)
            try:
                await self.dispatch(message)
            except Exception as error:
                logger.error("A socket could not follow a push (%s).", type(error).__name__)
