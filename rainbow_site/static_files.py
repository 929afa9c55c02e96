"""Repeats the answer for a static file from memory, as a class asks for a thousand at once."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Message = dict[str, Any]
Application = Callable[[Message, Any, Any], Awaitable[None]]
CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}


def remembering_static_files(pages: Application) -> Application:
    answers: dict[tuple[str, bool], list[Message]] = {}

    async def application(scope: Message, receive: Any, send: Any) -> None:
        headers, path = dict(scope["headers"]), scope["path"]
        is_plain = scope["method"] == "GET" and not CONDITIONS & headers.keys()
        if settings.DEBUG or not (is_plain and path.startswith(settings.STATIC_URL)):
            return await pages(scope, receive, send)
        if (key := (path, b"gzip" in headers.get(b"accept-encoding", b""))) in answers:
            for message in answers[key]:
                await send(dict(message))
            return None
        sent: list[Message] = []

        async def note(message: Message) -> None:
            sent.append(dict(message))
            await send(message)

        await pages(scope, receive, note)
        if len(sent) > 1 and sent[0]["status"] == 200 and not sent[-1].get("more_body"):
            answers[key] = sent

    return application
