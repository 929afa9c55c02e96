"""Stops reading a request's body into memory once it is over its limit.

Twisted keeps a whole body, and parses a form on the event loop, before Daphne calls the application, and
neither has a setting for that. tests/hosting/test_bodies.py holds them to what this relies on.
"""

from io import BytesIO
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.policies import TimeoutMixin
from twisted.python.failure import Failure

from rainbow_site.body_limits import limit_for

DRAIN_IDLE_SECONDS = 30
DRAIN_SECONDS = 900


class Drain(Protocol, TimeoutMixin):
    """Throws the rest away. A browser reads no reply until it has sent all, and shows a close as a reset."""

    def __init__(self, connection: Any) -> None:
        self.connection, self.replaced = connection, connection.protocol
        self.deadline = self.callLater(DRAIN_SECONDS, self.timeoutConnection)  # type: ignore[no-untyped-call]
        self.setTimeout(DRAIN_IDLE_SECONDS)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        self.resetTimeout()  # type: ignore[no-untyped-call]

    def timeoutConnection(self) -> None:
        self.connection.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.setTimeout(None)  # type: ignore[no-untyped-call]
        if self.deadline.active():
            self.deadline.cancel()
        self.replaced.connectionLost(reason)


class BoundedRequest(WebRequest):
    """An oversized request reaches Django at once, with its Content-Length and no body, to be refused."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.limit = self.received = 0
        self.cut_short = False

    def gotLength(self, length: int | None) -> None:
        self.limit = limit_for(self.channel._path.partition(b"?")[0].decode("latin-1"))
        if length is not None and length > self.limit:
            self._cut_short(length)
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self.cut_short:
            return
        self.received += len(data)
        if self.received > self.limit:
            self.content.close()
            self._cut_short(self.received)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.cut_short:
            return
        if self.received:
            self._declare(self.received)
        super().requestReceived(command, path, version)

    def _declare(self, length: int) -> None:
        """Django learns a body's size only from Content-Length, which a chunked request lacks."""
        self.requestHeaders.removeHeader(b"Transfer-Encoding")
        self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % length])

    def _cut_short(self, length: int) -> None:
        channel, transport = self.channel, self.transport
        self.cut_short, self.content = True, BytesIO()
        self._declare(length)
        # Twisted would answer these with "100 Continue", and Daphne with a socket.
        self.requestHeaders.removeHeader(b"Expect")
        self.requestHeaders.removeHeader(b"Upgrade")
        self.setHeader(b"Connection", b"close")
        channel.persistent = False
        channel.setTimeout(None)
        # After the reply, only our half closes.
        channel.loseConnection = transport.loseWriteConnection
        transport.unregisterProducer()
        transport.protocol = Drain(transport)
        super().requestReceived(channel._command, channel._path, channel._version)


class BoundedFactory(HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol
