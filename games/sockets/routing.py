from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path
from django.utils.module_loading import import_string

from games.kind import KINDS
from games.sockets.lobby import RoomSocket
from games.sockets.page import PageSocket
from games.sockets.screen import ScreenLobbySocket, ScreenTableSocket
from games.sockets.table import TableSocket


class NoSuchSocket(PageSocket):
    def subjects(self) -> None:
        return None


ROUTES = {
    "ws/g/<slug:match_id>/": TableSocket,
    "ws/r/<slug:code>/": RoomSocket,
    "ws/screen/<slug:token>/": ScreenLobbySocket,
    "ws/screen/<slug:token>/<slug:match_id>/": ScreenTableSocket,
    "ws/me/": PageSocket,
} | {route: import_string(name) for kind in KINDS.values() for route, name in kind.parts.sockets.items()}


def application() -> Any:
    routes = [path(route, consumer.as_asgi()) for route, consumer in ROUTES.items()]
    return CookieMiddleware(URLRouter([*routes, re_path("", NoSuchSocket.as_asgi())]))
