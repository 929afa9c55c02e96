import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings")
django.setup(set_prefix=False)

# These need Django's apps, which the line above loads.
from games.sockets import routing, watcher  # noqa: E402


class Pages(ASGIHandler):
    """Runs middleware and view in one visit to a thread. Django's handler makes one for every hook."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


pages = Pages()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    watcher.ensure_running()
    await (routing.sockets if scope["type"] == "websocket" else pages)(scope, receive, send)
