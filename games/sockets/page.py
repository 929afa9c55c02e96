"""The one socket that a page keeps open: who may have it, and the events that every page understands."""

import asyncio
import json
import logging
from contextlib import suppress
from importlib import import_module
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlsplit

from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from accounts.cookies import session_key_in
from accounts.models import User
from accounts.visitors import address_of
from games.lobby import seat_claims
from games.play import metrics, push
from games.sockets import limits
from games.sockets.bursts import Bursts
from games.sockets.threads import in_database
from games.store.database import UNREACHABLE

# The page reloads on this code, and so learns why.
RELOAD = 4403
# A page sends this when it doubts its line, as on waking.
PING = "ping"

# These only say that a part of the page should be fetched again.
REFETCHES = ("changed", "people", "notices")

logger = logging.getLogger(__name__)
OPEN: set["PageSocket"] = set()
metrics.SOCKETS.set_function(lambda: len(OPEN))


class PageSocket(AsyncWebsocketConsumer):
    """On its own, it carries a signed-in player's invites and friend news."""

    # Channels' loop would start a task for each push, which costs CPU. `_follow_pushes` reads them instead.
    channel_layer_alias = None

    user: User | AnonymousUser = AnonymousUser()
    user_id: int | None = None
    language = "en"
    session_key: str | None = None
    has_sent = False
    is_dismissed = False
    closed_lately: ClassVar[int] = 0

    def __init__(self) -> None:
        super().__init__()
        self.checking = asyncio.Lock()
        self.bursts, self.chatter = Bursts(self.send_event), limits.Chatter()
        self.holders: list[limits.Holder] = []
        self.layer = get_channel_layer()
        self.following: asyncio.Task[None] | None = None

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
        if groups is None or not limits.take(holders := self._holders()):
            await self.close()
            return
        self.groups, self.holders = groups, holders
        for group in groups:
            await self.layer.group_add(group, self.channel_name)
        await self.accept()
        OPEN.add(self)
        await self.opened()
        self.following = asyncio.create_task(self._follow_pushes())
        await self._note_page(is_open=True)

    async def _follow_pushes(self) -> None:
        while True:
            message = await self.layer.receive(self.channel_name)
            try:
                await self.dispatch(message)
            except Exception as error:
                logger.error("A socket could not follow a push (%s).", type(error).__name__)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        asked = self.query.get("lang", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        translation.activate(self.language)  # for this task, and those that it starts
        self.channel_name = await self.layer.new_channel()
        try:
            await super().__call__(scope, receive, send)
        finally:
            OPEN.discard(self)
            PageSocket.closed_lately += 1
            self.bursts.stop()
            if self.following:
                self.following.cancel()
            await self.layer.forget(self.channel_name, self.groups)
            limits.give_back(self.holders)
        await self._note_page(is_open=False)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own first visits a thread, to check database connections that no socket uses."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        """Channels' own visits that thread too."""
        await self.disconnect(message["code"])
        raise StopConsumer

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        # A move waits for a check that is under way. A client may also ignore the close, and send on.
        async with self.checking:
            if self.is_dismissed:
                return
        if self.chatter.is_too_much():
            await self._dismiss()
        elif message.get("text") == PING:
            await self.send_event("pulse")
        else:
            await super().websocket_receive(message)

    async def send_heartbeat(self) -> None:
        """Lets the page tell a quiet socket from a dead one. Called at every roll call."""
        if not self.has_sent:
            await self.send_event("pulse")
        self.has_sent = False

    async def send(self, text_data: str, *, shared: bool = False) -> None:
        """`shared` says that many sockets get this very text, so that it is compressed once."""
        if self.is_dismissed:
            return
        self.has_sent = True
        with suppress(Disconnected):  # the page is closing, and this socket hears of it next
            await self.base_send({"type": "websocket.send", "text": text_data, "shared": shared})

    async def send_event(self, event: str, **detail: Any) -> None:
        await self.send(json.dumps({"event": event, **detail}))

    async def page_event(self, message: dict[str, Any]) -> None:
        if self.user_id in message["hidden_from"]:
            return
        if message["frame"]["event"] in REFETCHES:
            await self.bursts.tell(message["frame"]["event"])
        else:
            await self.send_event(**message["frame"])

    async def access_changed(self, message: object = None) -> None:
        async with self.checking:
            if self.is_dismissed:
                return
            before = self.user_id
            if await in_database(self._admit) is None or self.user_id != before:
                await self._dismiss()

    async def _dismiss(self) -> None:
        self.is_dismissed = True
        OPEN.discard(self)
        await self.close(RELOAD)

    def _holders(self) -> list[limits.Holder]:
        """A shared screen has no session, and is known by its link."""
        request = HttpRequest()
        forwarded = dict(self.scope["headers"]).get(b"x-forwarded-for", b"").decode("latin-1")
        request.META = {"REMOTE_ADDR": self.scope["client"][0], "HTTP_X_FORWARDED_FOR": forwarded}
        browser = self.session_key or self.scope["url_route"]["kwargs"].get("token", "").upper()
        return [("browser", browser), ("address", address_of(request)), ("process", "")]

    async def _note_page(self, is_open: bool) -> None:
        """Whether a guest has a page open decides who may move their seat."""
        is_guest = self.holders and isinstance(self.user, User) and self.user.is_guest and self.user.nickname
        if is_guest and (is_open or not limits.count(self.holders[0])):
            with suppress(*UNREACHABLE):
                await in_database(seat_claims.note_page, self.user.pk, is_open)

    def _admit(self) -> list[str] | None:
        request = HttpRequest()
        cookie = session_key_in(self.scope["cookies"])
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
        self.user = get_user(request)
        self.user_id = self.user.pk
        self.session_key = request.session.session_key
        if (isinstance(self.user, User) and self.user.is_suspended) or (subjects := self.subjects()) is None:
            return None
        return [*subjects, push.user_group(self.user_id)] if self.user_id else subjects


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
