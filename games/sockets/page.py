"""The one socket that a page keeps open: who may have it, and the events that every page understands."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, ClassVar
from urllib.parse import parse_qs, urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from accounts.models import User
from accounts.visitors import Visitor, identify
from games import metrics, push
from games.database import UNREACHABLE
from games.sockets.threads import in_database

# The page reloads on this code, and so learns why.
RELOAD = 4403
# A page sends this when it doubts its line, as on waking.
PING = "ping"

Receive = Callable[[], Awaitable[dict[str, Any]]]

logger = logging.getLogger(__name__)
OPEN: set["PageSocket"] = set()
metrics.SOCKETS.set_function(lambda: len(OPEN))


class PageSocket(AsyncWebsocketConsumer):
    """On its own, it carries a signed-in player's invites and friend news."""

    user: User | AnonymousUser = AnonymousUser()
    visitor = Visitor()
    language = "en"
    session_key: str | None = None
    has_spoken = False
    is_dismissed = False
    closed_lately: ClassVar[int] = 0

    def __init__(self) -> None:
        super().__init__()
        self.accepted = asyncio.Event()
        self.checking = asyncio.Lock()

    def subjects(self) -> list[str] | None:
        """The groups to hear besides the player's own, or None to refuse. Runs on a database thread."""
        return [] if self.user.is_authenticated else None

    async def opened(self) -> None:
        """Catches the page up with whatever it missed before this socket was listening."""

    async def connect(self) -> None:
        try:
            groups = await in_database(self._admit) if _is_same_origin(self.scope) else None
        except UNREACHABLE:
            groups = None
        if groups is None:
            await self.close()
            return
        self.groups = groups
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self.accepted.set()
        OPEN.add(self)
        await self.opened()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        """Channels' own loop makes a task for each message. Two lasting loops cost a quarter as much."""
        self.scope, self.base_send, self.channel_layer = scope, send, get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        asked = parse_qs(scope["query_string"].decode("latin-1")).get("lang", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        translation.activate(self.language)  # for this task, and the one it starts
        pushes = asyncio.create_task(self._follow_pushes())
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            OPEN.discard(self)
            PageSocket.closed_lately += 1
            pushes.cancel()
            await self.channel_layer.forget(self.channel_name, self.groups)

    async def _follow_pushes(self) -> None:
        while True:
            message = await self.channel_layer.receive(self.channel_name)
            await self.accepted.wait()
            try:
                await self.dispatch(message)
            except Exception as error:
                logger.error("A socket could not follow a push (%s).", type(error).__name__)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to a thread to check connections that this class never uses.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        # A move waits for a check that is under way. A client may also ignore the close, and send on.
        async with self.checking:
            if self.is_dismissed:
                return
        if message.get("text") == PING:
            await self.tell("pulse")
        else:
            await super().websocket_receive(message)

    async def break_silence(self) -> None:
        """Lets the page tell a quiet socket from a dead one. Called at every roll call."""
        if not self.has_spoken:
            await self.tell("pulse")
        self.has_spoken = False

    async def send(self, *args: Any, **kwargs: Any) -> None:
        if self.is_dismissed:
            return
        self.has_spoken = True
        with suppress(Disconnected):  # the page is closing, and this socket hears of it next
            await super().send(*args, **kwargs)

    async def tell(self, event: str, **detail: Any) -> None:
        await self.send(json.dumps({"event": event, **detail}))

    async def page_event(self, message: dict[str, Any]) -> None:
        if self.visitor.user_id not in message["hidden_from"]:
            await self.tell(**message["frame"])

    async def access_changed(self, message: object = None) -> None:
        async with self.checking:
            if self.is_dismissed:
                return
            before = self.visitor
            if await in_database(self._admit) is None or self.visitor != before:
                self.is_dismissed = True
                OPEN.discard(self)
                await self.close(RELOAD)

    def _admit(self) -> list[str] | None:
        request = HttpRequest()
        cookie = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
        self.user = get_user(request)
        self.visitor = identify(self.user, request.session)
        self.session_key = request.session.session_key
        if (isinstance(self.user, User) and self.user.is_suspended) or (subjects := self.subjects()) is None:
            return None
        return [*subjects, push.user_group(self.visitor.user_id)] if self.visitor.user_id else subjects


def _is_same_origin(scope: dict[str, Any]) -> bool:
    """Stricter than Channels' check, which lets in any port of an allowed host."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin", ""), headers.get(b"host", "")
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    try:
        return urlsplit(origin).netloc == host and validate_host(
            split_domain_port(host)[0], settings.ALLOWED_HOSTS
        )
    except ValueError:
        return False
