"""Compresses Daphne's sockets, for which it has no setting, at a level that autobahn does not offer.

A `websocket.send` message may carry `"shared": True` when many sockets get the same text: it is then
compressed once. tests/hosting/test_frames.py is the contract.
"""

import zlib
from functools import lru_cache, partial
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

# The window holds the last table, which the next one mostly repeats.
LEVEL, WINDOW_BITS, MEMORY_LEVEL, MOVE_WINDOW_BITS = 1, 14, 4, 10
SHORT_BYTES, TEXT, COMPRESSED = 126, 1, 4
_compressor = partial(zlib.compressobj, LEVEL, wbits=-WINDOW_BITS, memLevel=MEMORY_LEVEL)


class CompressedSocket(WebSocketProtocol):
    compressor: Any = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        text, agreed = message.get("text"), self.state == self.STATE_OPEN and self._perMessageCompress
        if not (text and agreed):
            super().handle_reply(message)
        elif len(text) < SHORT_BYTES:
            self.sendFrame(TEXT, text.encode())
        elif message.get("shared") or agreed.server_no_context_takeover:
            self.compressor = None  # the page's window now holds text that it has not seen
            self.sendFrame(TEXT, _deflated_alone(text), rsv=COMPRESSED)
        else:
            self.compressor = self.compressor or _compressor()
            self.sendFrame(TEXT, _deflated(text, self.compressor), rsv=COMPRESSED)
            self.transport.doWrite()  # now, and not after every other seat has been drawn


def accept_compression(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not 0 < offer.request_max_window_bits < WINDOW_BITS:
            bits = MOVE_WINDOW_BITS if offer.accept_max_window_bits else 0
            return PerMessageDeflateOfferAccept(offer, request_max_window_bits=bits)  # type: ignore[no-untyped-call]
    return None


@lru_cache(maxsize=32)
def _deflated_alone(text: str) -> bytes:
    return _deflated(text, _compressor())


def _deflated(text: str, compressor: Any) -> bytes:
    """RFC 7692 leaves out the four bytes that end every flush."""
    return bytes(compressor.compress(text.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]
