import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings")
pages = get_asgi_application()

# These need Django's apps, which the line above loads.
from games.sockets import routing, watcher  # noqa: E402


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    watcher.ensure_running()
    await (routing.sockets if scope["type"] == "websocket" else pages)(scope, receive, send)
