"""A shared screen's sockets. Its link is all that lets them in, and they never stand for a player."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.lobby import screens
from games.models import Match, Room
from games.play import push
from games.sockets.page import PageSocket
from games.sockets.table import TableSocket
from games.store import log


class ScreenSocket(PageSocket):
    async def connect(self) -> None:
        self.scope["cookies"] = {}  # the browser may be signed in as someone at the table
        await super().connect()

    def room(self) -> Room | None:
        try:
            return screens.find(self.scope["url_route"]["kwargs"]["token"])
        except Refused:
            return None


class ScreenLobbySocket(ScreenSocket):
    def subjects(self) -> list[str] | None:
        room = self.room()
        return [push.room_group(room.pk)] if room else None


class ScreenTableSocket(ScreenSocket, TableSocket):
    def subjects(self) -> list[str] | None:
        if (room := self.room()) is None:
            return None
        try:
            self.table = log.load(room.matches.get(pk=self.scope["url_route"]["kwargs"]["match_id"]).pk)
        except (Match.DoesNotExist, log.Corrupt):
            return None
        return [push.room_group(room.pk), push.table_group(self.table.id)]

    async def page_event(self, message: dict[str, Any]) -> None:
        # That would send it to the room's own page. It finds the next game by itself.
        if message["frame"]["event"] != "started":
            await super().page_event(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send_event("refused", text=_("A shared screen only watches."))
