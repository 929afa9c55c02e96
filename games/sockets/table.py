"""A table's socket: takes moves in, and sends each change out as its own seat may see it."""

import json
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.refusals import Refused
from games.lobby import access
from games.models import Match
from games.play import outages, push
from games.present import move_form, tables
from games.present.fragments import use_language
from games.present.scene import live_scene
from games.rules.protocol import Wait
from games.sockets.page import RELOAD, PageSocket
from games.sockets.threads import in_database
from games.store import log
from games.store.database import UNREACHABLE
from games.store.table import AnyTable, TableSeat, unpack

# All of a table's sockets in this process get the same bytes.
_unpack = lru_cache(maxsize=64)(unpack)
UNSURE = gettext_noop("The site cannot save moves just now. The table will show whether that one was saved.")

# By language: the table last drawn for watchers, and its drawing.
_watched: dict[str, tuple[AnyTable, str]] = {}


class TableSocket(PageSocket):
    table: AnyTable
    shown_revision = -1
    timed_seat = ""

    def subjects(self) -> list[str] | None:
        try:
            table = log.load(self.scope["url_route"]["kwargs"]["match_id"])
        except (Match.DoesNotExist, log.Corrupt):
            return None
        self.table = table
        return [push.table_group(table.id)] if access.may_see_table(table, self.visitor, self.user) else None

    async def opened(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        try:
            await self.show(await in_database(log.load, self.table.id))
        except (Match.DoesNotExist, log.Corrupt):
            await self.close(RELOAD)

    async def show(self, table: AnyTable) -> None:
        if table.revision <= self.shown_revision:
            return
        seat = table.seat_of(self.visitor)
        if seat is None and self.table.seat_of(self.visitor):
            await self.close(RELOAD)  # a guest has signed in
            return
        self.table, self.shown_revision = table, table.revision
        if seat is None:
            await self.send(_drawn_for_watchers(table, self.language), shared=True)
            return
        timed = seat and (waiting := table.waiting) and waiting.kind is Wait.TICK
        self.timed_seat = outages.seat_key(table.id, seat.number) if seat and timed else ""
        await self.send(_draw(table, seat, self.language))

    async def table_changed(self, message: dict[str, Any]) -> None:
        if message["revision"] > self.shown_revision:
            await self.show(_unpack(message["slug"], message["table"]))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        before = self.table
        try:
            table = await in_database(self._submit, text_data or "", language=self.language)
        except Refused as refusal:
            await self.send_event("refused", text=str(refusal))
        except (Match.DoesNotExist, log.Corrupt):
            await self.close(RELOAD)
        except UNREACHABLE:
            await self.send_event("refused", text=_(UNSURE))
        else:
            await self.show(table)
            # A new prompt tells the page that its move is over, unless prompts come by themselves.
            if table.prompt == before.prompt or self.timed_seat:
                await self.send_event("received")

    def _submit(self, text: str) -> AnyTable:
        if len(text) > move_form.MAX_BYTES:
            raise Refused(_("That move is too large."))
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Refused(_("That is not a move."))
        return move_form.submit(self.table, self.visitor, fields)


def _draw(table: AnyTable, seat: TableSeat | None, language: str) -> str:
    with use_language(language):
        return tables.draw(live_scene(table, seat))


def _drawn_for_watchers(table: AnyTable, language: str) -> str:
    """A push hands the same table to each of its sockets, one after another."""
    if language not in _watched or _watched[language][0] is not table:
        _watched[language] = table, _draw(table, None, language)
    return _watched[language][1]
