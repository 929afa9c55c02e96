from collections.abc import Callable
from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.sockets.lobby import QueueSocket, RoomSocket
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
    "ws/queue/": QueueSocket,
    "ws/me/": PageSocket,
}


def application(tuned: Callable[[type], Any] = lambda consumer: consumer) -> Any:
    """`tuned` may swap each consumer for a quicker subclass."""
    routes = [path(route, tuned(consumer).as_asgi()) for route, consumer in ROUTES.items()]
    return CookieMiddleware(URLRouter([*routes, re_path("", tuned(NoSuchSocket).as_asgi())]))
