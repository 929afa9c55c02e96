"""A table's socket: takes moves in, and sends each change out as its own seat may see it."""

import asyncio
import json
import time
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.refusals import Refused
from games.lobby import access
from games.models import Match
from games.play import outages, push
from games.present import move_form
from games.rules.protocol import Wait
from games.sockets.drawings import drawings_of
from games.sockets.gallery import Gallery
from games.sockets.page import RELOAD, PageSocket
from games.sockets.threads import in_database
from games.store import log
from games.store.database import UNREACHABLE
from games.store.table import AnyTable, from_plain

UNSURE = gettext_noop("The site cannot save moves just now. The table will show whether that one was saved.")


# A watcher of a crowd's game gets the moves of this long in one drawing.
GATHER_SECONDS = 0.15


class TableSocket(PageSocket):
    table: AnyTable
    shown_revision = -1
    timed_seat = ""
    was_seated = was_removed = False
    gallery: Gallery | None = None
    gathering: asyncio.Task[None] | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.gathering:
                self.gathering.cancel()
            if self.gallery:
                await self.gallery.let_go(self)

    def subjects(self) -> list[str] | None:
        try:
            table = log.load(self.scope["url_route"]["kwargs"]["match_id"])
        except (Match.DoesNotExist, log.Corrupt):
            return None
        self.table = table
        return [push.table_group(table.id)] if access.may_see_table(table, self.user_id, self.user) else None

    async def opened(self) -> None:
        self.was_seated = self.table.seat_of(self.user_id) is not None
        if not self.was_seated:
            self.gallery = await Gallery.take_over(self, push.table_group(self.table.id))
        await self.catch_up()

    async def catch_up(self) -> None:
        try:
            await self.show(await in_database(log.load, self.table.id))
        except (Match.DoesNotExist, log.Corrupt):
            await self.close(RELOAD)

    async def show(self, table: AnyTable) -> None:
        if table.revision <= self.shown_revision:
            return
        seat = table.seat_of(self.user_id)
        if seat is None and self.was_seated:
            await self.close(RELOAD)  # a guest has signed in
            return
        if seat and seat.removed and not self.was_removed:
            self.was_removed = True
            await self.access_changed()  # which may be on its way, but must come before this table
        self.table, self.shown_revision, self.was_seated = table, table.revision, seat is not None
        self.was_removed = bool(seat and seat.removed)
        drawings = drawings_of(table, self.language)
        if seat is None:
            await self.send(drawings.for_watchers, shared=True)
            return
        is_timed = (waiting := drawings.common.waiting) and waiting.kind is Wait.TICK
        self.timed_seat = outages.seat_key(table.id, seat.number) if is_timed else ""
        await self.send(drawings.for_seat(seat))

    async def table_changed(self, message: dict[str, Any]) -> None:
        if isinstance(message["table"], list):  # from another process. All its sockets get this one message.
            message["table"] = from_plain(message["slug"], message["table"])
        table, shown = message["table"], self.table
        is_more_of_the_same = (table.prompt, table.status) == (shown.prompt, shown.status)
        if not (
            is_more_of_the_same and table.game.is_for_a_crowd and table.revision > self.shown_revision >= 0
        ):
            await self.show(table)
        elif not self.was_seated:
            self.table = max(table, shown, key=lambda each: each.revision)
            if not self.gathering or self.gathering.done():
                self.gathering = asyncio.create_task(self._show_soon())
        elif _own_part(table, self.user_id) == _own_part(shown, self.user_id):
            self.table, self.shown_revision = table, table.revision  # the next tick shows others' moves
        else:
            await self.show(table)

    async def _show_soon(self) -> None:
        await asyncio.sleep(
            GATHER_SECONDS - time.monotonic() % GATHER_SECONDS
        )  # all at once, with one drawing
        await self.show(self.table)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        fields: dict[str, Any] = {}
        shown_before = self.shown_revision
        try:
            fields = _fields_in(text_data or "")
            table = await in_database(
                move_form.submit, self.table, self.user_id, fields, time.time(), language=self.language
            )
        except Refused as refusal:
            await self.send_event("refused", text=str(refusal), move_id=str(fields.get("move_id", ""))[:12])
        except (Match.DoesNotExist, log.Corrupt):
            await self.close(RELOAD)
        except UNREACHABLE:
            await self.send_event("refused", text=_(UNSURE), move_id=str(fields.get("move_id", ""))[:12])
        else:
            await self.show(table)
            if self.shown_revision == shown_before:
                await self.send_event("received")


def _own_part(table: AnyTable, user_id: int | None) -> object:
    return (seat := table.seat_of(user_id)) and (seat, table.last_move_of(seat.number))


def _fields_in(text: str) -> dict[str, Any]:
    if len(text) > move_form.MAX_BYTES:
        raise Refused(_("That move is too large."))
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refused(_("That is not a move."))
    return fields
