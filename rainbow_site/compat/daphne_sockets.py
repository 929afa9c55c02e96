"""Compresses Daphne's sockets, and writes their frames at once.

Daphne has no setting for compression, autobahn none for its level, and Twisted holds every write for a turn
of the loop. A `websocket.send` message may carry `"shared": True` when many sockets get the same text: it is
then compressed once. tests/hosting/test_frames.py is the contract.
"""

import struct
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol
from isal import isal_zlib

# The window holds the last table, which the next one mostly repeats. ISA-L takes a third of zlib's time.
LEVEL, WINDOW_BITS, MEMORY_LEVEL = 1, 15, 1
MOVE_WINDOW_BITS = 10
SHORT_BYTES = 126
TEXT, COMPRESSED_TEXT = 0x81, 0xC1


def install(factory: Any) -> None:
    factory.protocol = CompressedSocket
    factory.setProtocolOptions(perMessageCompressionAccept=_accept)


class CompressedSocket(WebSocketProtocol):
    compressor: Any = None

    def dataReceived(self, data: bytes) -> None:
        """Autobahn's own first colours a line for a debug log that nobody reads."""
        self._dataReceived(data)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if not (text := message.get("text")) or self.state != self.STATE_OPEN:
            super().handle_reply(message)
        elif self._perMessageCompress is None or len(text) < SHORT_BYTES:
            self._write(_frame(TEXT, text.encode()))
        elif message.get("shared"):
            # The page's window now holds text that this socket's compressor has not seen.
            self.compressor = None
            self._write(_shared_frame(text))
        else:
            self.compressor = self.compressor or _compressor()
            self._write(_compressed_frame(text, self.compressor))
            if self._perMessageCompress.server_no_context_takeover:
                self.compressor = None

    def _write(self, frame: bytes) -> None:
        line = self.transport
        is_idle = line.connected and not (line.dataBuffer or line._tempDataBuffer)
        # On a lost connection this returns an exception, and Twisted's own write then finds the same.
        sent = line.writeSomeData(frame) if is_idle else 0
        if sent != len(frame):
            line.write(frame[sent:] if isinstance(sent, int) else frame)


def _accept(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not 0 < offer.request_max_window_bits < WINDOW_BITS:
            bits = MOVE_WINDOW_BITS if offer.accept_max_window_bits else 0
            return PerMessageDeflateOfferAccept(offer, request_max_window_bits=bits)  # type: ignore[no-untyped-call]
    return None


def _compressor() -> Any:
    return isal_zlib.compressobj(LEVEL, wbits=-WINDOW_BITS, memLevel=MEMORY_LEVEL)


@lru_cache(maxsize=32)
def _shared_frame(text: str) -> bytes:
    return _compressed_frame(text, _compressor())


def _compressed_frame(text: str, compressor: Any) -> bytes:
    # RFC 7692 leaves out the four bytes that end every flush.
    return _frame(
        COMPRESSED_TEXT, (compressor.compress(text.encode()) + compressor.flush(isal_zlib.Z_SYNC_FLUSH))[:-4]
    )


def _frame(kind: int, payload: bytes) -> bytes:
    if (size := len(payload)) < SHORT_BYTES:
        return bytes((kind, size)) + payload
    return (
        struct.pack("!BBH", kind, 126, size) if size < 2**16 else struct.pack("!BBQ", kind, 127, size)
    ) + payload
