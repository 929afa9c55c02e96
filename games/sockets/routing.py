from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.sockets.lobby import QueueSocket, RoomSocket
from games.sockets.page import PageSocket
from games.sockets.table import TableSocket


class NoSuchSocket(PageSocket):
    def subjects(self) -> None:
        return None


sockets = CookieMiddleware(
    URLRouter(
        [
            path("ws/g/<slug:match_id>/", TableSocket.as_asgi()),
            path("ws/r/<slug:code>/", RoomSocket.as_asgi()),
            path("ws/queue/", QueueSocket.as_asgi()),
            path("ws/me/", PageSocket.as_asgi()),
            re_path("", NoSuchSocket.as_asgi()),
        ]
    )
)
