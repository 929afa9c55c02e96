"""A TCP proxy on loopback that fails as a phone's line does."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """`sockets` is "pass", "refuse" or "hang". While `deaf`, requests arrive but their replies are lost."""

    def __init__(self, port):
        self.port, self.sockets, self.deaf = port, "pass", False
        self.open, self.dead, self.replied_bytes = [], set(), 0
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        """Every connection so far dies with no close. New ones work."""
        self.dead.update(self.open)

    def cut(self):
        for end in list(self.open):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.open.append(self.listener)
        self.cut()
        for end in self.open:
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self.open.append(browser := self.listener.accept()[0])
                self.open.append(server := socket.create_connection(("127.0.0.1", self.port)))
                for ends in ((browser, server, False), (server, browser, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_reply):
        with suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"GET /ws/") and self.sockets != "pass":
                    if self.sockets == "refuse":
                        source.sendall(b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n")
                elif is_reply and self.deaf:
                    self.dead.add(source)
                elif source not in self.dead:
                    self.replied_bytes += len(data) * is_reply
                    sink.sendall(data)
        if source not in self.dead:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)
