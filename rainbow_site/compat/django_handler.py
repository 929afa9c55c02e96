"""Runs a request in one visit to a thread that is kept, and cleans up after one whose visitor has gone.

Django's ASGI handler starts a thread for each request, and visits it for every middleware hook. It gathers a
streamed answer whole before it sends any. And when Daphne gives up on a request, its connection stays open.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from games.store.slow import Unwanted, visitor_has_gone

# Started as they are needed. Most of a rush would be waiting: for a password's turn, or for slow work.
_threads = ThreadPoolExecutor(500, thread_name_prefix="pages")


class OneHopHandler(ASGIHandler):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        visitor_has_gone.set(gone := Event())
        answer = asyncio.ensure_future(_on_a_thread(self.get_response, request))
        try:
            response: HttpResponseBase = await asyncio.shield(answer)
        except asyncio.CancelledError:
            if request.method == "GET":  # whatever changes something runs to its end
                gone.set()
            await asyncio.wait([answer])  # or Django would close the body before it is read
            raise
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = _piece_by_piece(iter(response))
        return response


@sync_to_async(thread_sensitive=False, executor=_threads)
def _on_a_thread(work: Callable[..., Any], *given: object) -> Any:
    try:
        return work(*given)
    except Unwanted:
        return None
    finally:
        close_old_connections()


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await _on_a_thread(next, pieces, None)) is not None:
        yield piece
