"""Static files are minified and zipped once, for WhiteNoise, and its answers are repeated from memory."""

import gzip
import shutil
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from django.conf import settings

Message = dict[str, Any]
Application = Callable[[Message, Any, Any], Awaitable[None]]
CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}


def prepare(source: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for file in shutil.copytree(source, folder).rglob("*.*"):
        if file.is_relative_to(folder / "js") and sys.platform == "linux":
            import rjsmin  # which needs a compiler elsewhere

            file.write_bytes(rjsmin.jsmin(file.read_bytes()))
        if file.suffix in (".css", ".js", ".svg"):
            Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes()))
    return folder


def remembering_static_files(pages: Application) -> Application:
    """A class that arrives asks for a thousand files, and each would cost a visit to Django."""
    answers: dict[tuple[str, bool], list[Message]] = {}

    async def application(scope: Message, receive: Any, send: Any) -> None:
        headers, path, sent = dict(scope["headers"]), scope["path"], list[Message]()
        is_plain = scope["method"] == "GET" and not CONDITIONS & headers.keys()
        if settings.DEBUG or not (is_plain and path.startswith(settings.STATIC_URL)):
            return await pages(scope, receive, send)

        async def note(message: Message) -> None:
            sent.append(message)

        if (key := (path, b"gzip" in headers.get(b"accept-encoding", b""))) not in answers:
            await pages(scope, receive, note)
            if len(sent) > 1 and sent[0]["status"] == 200 and not sent[-1].get("more_body"):
                answers[key] = sent
        for message in answers.get(key, sent):
            await send(dict(message))

    return application
