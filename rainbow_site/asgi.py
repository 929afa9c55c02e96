import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings")
django.setup(set_prefix=False)

# These need Django's apps, which the line above loads.
from games.sockets import background, routing  # noqa: E402
from rainbow_site.compat.django_handler import OneHopHandler  # noqa: E402
from rainbow_site.static_files import remembering_static_files  # noqa: E402

pages, sockets = remembering_static_files(OneHopHandler()), routing.application()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    background.ensure_running()
    await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)
