"""What Daphne's sockets put on the wire, read back by another library."""

import zlib
from types import SimpleNamespace

import pytest
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame
from websockets.streams import StreamReader

from rainbow_site.compat.daphne_sockets import CompressedSocket


class Line:
    """Takes this many bytes at once, and keeps the rest as Twisted does."""

    connected, dataBuffer = True, b""

    def __init__(self, room):
        self.room, self.sent, self._tempDataBuffer = room, [], []

    def writeSomeData(self, data):
        self.sent.append(data[: self.room])
        return len(self.sent[-1])

    def write(self, data):
        self._tempDataBuffer.append(data)


def sent_and_read(messages, room=10**6, forgets=False):
    socket = CompressedSocket()
    socket.state, socket.transport = socket.STATE_OPEN, Line(room)
    socket._perMessageCompress = SimpleNamespace(server_no_context_takeover=forgets)
    for text, shared in messages:
        socket.handle_reply({"type": "websocket.send", "text": text, "shared": shared})
    reader, inflater = StreamReader(), PerMessageDeflate(forgets, False, zlib.MAX_WBITS, zlib.MAX_WBITS)
    reader.feed_data(b"".join(socket.transport.sent + socket.transport._tempDataBuffer))
    texts = []
    for _ in messages:
        with pytest.raises(StopIteration) as parsed:
            next(Frame.parse(reader.read_exact, mask=False, extensions=[inflater]))
        texts.append(bytes(parsed.value.value.data).decode())
    return texts


@pytest.mark.parametrize(("room", "forgets"), [(10**6, False), (20, False), (10**6, True)])
def test_own_shared_short_and_huge_frames_read_back_in_any_order(room, forgets):
    table = " ".join(f"札 {number}" for number in range(300))
    huge = " ".join(str(hash((number, 1))) for number in range(9000))
    texts = [table, table + "!", "pulse", table[9:], table + "?", "pulse", huge, table]
    messages = [(text, number == 3) for number, text in enumerate(texts)]
    assert sent_and_read(messages, room, forgets) == texts
