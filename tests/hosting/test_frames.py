"""What Daphne's sockets put on the wire, read back by another library."""

import zlib
from types import SimpleNamespace

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from autobahn.websocket.protocol import TrafficStats
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame
from websockets.streams import StreamReader

from rainbow_site.compat.daphne_sockets import CompressedSocket


class Line:
    def __init__(self):
        self.sent = []

    def write(self, data):
        self.sent.append(data)

    def doWrite(self):
        pass


def sent_and_read(messages, forgets):
    socket = CompressedSocket()
    socket.factory = WebSocketServerFactory()
    socket.state, socket.transport = socket.STATE_OPEN, Line()
    socket.maskServerFrames = socket.logFrames = socket.logOctets = False
    socket.send_queue, socket.trafficStats = [], TrafficStats()
    socket._perMessageCompress = SimpleNamespace(server_no_context_takeover=forgets)
    for text, shared in messages:
        socket.handle_reply({"type": "websocket.send", "text": text, "shared": shared})
    reader, inflater = StreamReader(), PerMessageDeflate(forgets, False, zlib.MAX_WBITS, zlib.MAX_WBITS)
    reader.feed_data(b"".join(socket.transport.sent))
    texts = []
    for _ in messages:
        with pytest.raises(StopIteration) as parsed:
            next(Frame.parse(reader.read_exact, mask=False, extensions=[inflater]))
        texts.append(bytes(parsed.value.value.data).decode())
    return texts


@pytest.mark.parametrize("forgets", [False, True])
def test_own_shared_short_and_huge_frames_read_back_in_any_order(forgets):
    table = " ".join(f"札 {number}" for number in range(300))
    huge = " ".join(str(hash((number, 1))) for number in range(9000))
    texts = [table, table + "!", "pulse", table[9:], table + "?", "pulse", huge, table]
    messages = [(text, number == 3) for number, text in enumerate(texts)]
    assert sent_and_read(messages, forgets) == texts
