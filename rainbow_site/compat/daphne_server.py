"""Runs Daphne on sockets that already listen.

Daphne takes only endpoint strings. Twisted's `fd:` endpoint needs `fcntl`, which Windows lacks, and when an
endpoint fails, Daphne returns as if all were well. tests/hosting/test_listening.py is the contract.

Importing this installs Twisted's reactor, which only a web process wants.
"""

import socket
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from daphne.server import Server, twisted_loop

from rainbow_site.compat import daphne_sockets
from rainbow_site.compat.daphne_bodies import BoundedFactory


def run(
    application: Any,
    listeners: Sequence[socket.socket],
    on_listening: Callable[[], None],
    on_running: Callable[[], None],
    **options: Any,
) -> None:
    """Returns when a signal stops it. `on_listening` runs before the event loop, and `on_running` on it."""

    def adopt() -> None:
        reactor, factory = import_module("twisted.internet.reactor"), BoundedFactory(server)
        server.ws_factory.protocol = daphne_sockets.CompressedSocket
        server.ws_factory.setProtocolOptions(perMessageCompressionAccept=daphne_sockets.accept_compression)
        for listener in listeners:
            try:
                with listener:
                    port = reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
                port.socket.setblocking(False)
            except OSError as error:
                sys.exit(f"rainbow: cannot listen: {error}")
        on_listening()
        twisted_loop.call_soon(on_running)

    # The constructor insists on an endpoint.
    server = Server(application, endpoints=["unused"], ready_callable=adopt, **options)
    server.endpoints = []
    server.run()
