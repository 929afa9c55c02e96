"""A person at a room's table, over a real socket, who knows only what the page shows."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from random import Random
from secrets import token_hex
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

CSRF_TOKEN = "a" * 32
RETRY_SECONDS = 0.3
RESEND_SECONDS = 3

_HEAD = re.compile(
    r'data-version="(\d+)" data-revision="\d+" data-state="([\w-]+)".*?"prompt" value="(\d*)"', re.S
)
_CARDS = re.compile(r'data-card="(\w+)" data-rank="(\w+)" (data-playable)?')


@dataclass(frozen=True)
class Frame:
    version: int
    state: str
    prompt: str
    html: str

    @classmethod
    def read(cls, html: str) -> "Frame":
        head = _HEAD.search(html)
        assert head
        return cls(int(head[1]), head[2], head[3], html)

    def move(self) -> dict[str, Any]:
        """Sheds the first set that fits, or starts a Multi-Match round."""
        if 'value="start"' in self.html:
            return {"do": "start", "prompt": self.prompt}
        if self.state == "round-over":
            return {"do": "ready", "prompt": self.prompt}
        hand = _CARDS.findall(self.html)
        lead, rank = next(((card, rank) for card, rank, playable in hand if playable), ("", ""))
        if not lead:
            return {"do": "draw", "prompt": self.prompt}
        cards = [card for card, same, _ in hand if same == rank]
        color = "g" if lead.startswith("W") else ""
        return {
            "do": "play",
            "prompt": self.prompt,
            "cards": cards,
            "lead": lead,
            "color": color,
            "last": "on",
        }


class Player:
    """Subclasses watch through `saw`, `sent` and `failed`."""

    def __init__(
        self, port: int, session: str, room_path: str, think: tuple[float, float], host: bool
    ) -> None:
        self.port, self.room_path, self.think, self.host = port, room_path, think, host
        self.cookie = f"rainbow_session={session}; rainbow_csrf={CSRF_TOKEN}"
        self.chance = Random(session)
        self.table_path = ""

    def saw(self, frame: Frame) -> None: ...

    def sent(self, frame: Frame, move: dict[str, Any]) -> None: ...

    def failed(self, reason: str) -> None: ...

    def wants_rematch(self) -> bool:
        return True

    async def run(self) -> None:
        await self._persist(self._find_table)
        await self._persist(self._play)
        while self.wants_rematch():
            await self._persist(self._find_table)
            await self._persist(self._play)

    async def _persist(self, attempt: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                return await attempt()
            except (OSError, HTTPException, WebSocketException) as error:
                self.failed(repr(error))
                await asyncio.sleep(RETRY_SECONDS)

    async def _find_table(self) -> None:
        if self.table_path:
            await asyncio.to_thread(self.request, f"{self.table_path}rematch/", "")
        elif self.host:
            await asyncio.to_thread(self.request, f"{self.room_path}do/", "do=start")
        while not (found := await asyncio.to_thread(self.request, self.room_path)):
            await asyncio.sleep(RETRY_SECONDS)
        self.table_path = found

    def request(self, path: str, form: str | None = None) -> str:
        """Returns where the answer redirects to."""
        headers = {
            "Cookie": self.cookie,
            "X-CSRFToken": CSRF_TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET" if form is None else "POST", path, form, headers)
            response = connection.getresponse()
            response.read()
        finally:
            connection.close()
        if response.status >= 400:
            raise HTTPException(f"{response.status} from {path}")
        return response.headers.get("Location", "")

    def read(self, path: str, headers: dict[str, str] | None = None) -> str:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", path, headers={"Cookie": self.cookie} | (headers or {}))
            return connection.getresponse().read().decode()

    async def _play(self) -> None:
        answering, prompt = None, None
        async with dial(self.port, self.cookie, self.table_path) as socket:
            try:
                while (frame := await self._next_frame(socket)).state != "game-over":
                    if frame.prompt != prompt:
                        if answering:
                            answering.cancel()
                        prompt = frame.prompt
                        answering = asyncio.create_task(self._answer(socket, frame)) if _asks(frame) else None
            finally:
                if answering:
                    answering.cancel()

    async def _next_frame(self, socket: ClientConnection) -> Frame:
        while (text := await socket.recv(decode=True)).startswith("{"):
            if (news := json.loads(text))["event"] == "refused":
                self.failed(news["text"])
        frame = Frame.read(text)
        self.saw(frame)
        return frame

    async def _answer(self, socket: ClientConnection, frame: Frame) -> None:
        move = frame.move() | {"move_id": token_hex(4)}
        if move["do"] != "ready":
            await asyncio.sleep(self.chance.uniform(*self.think))
        with suppress(WebSocketException):
            while True:
                self.sent(frame, move)
                await socket.send(json.dumps(move))
                await asyncio.sleep(RESEND_SECONDS)


async def watch(port: int, session: str, table_path: str) -> None:
    async with dial(port, f"rainbow_session={session}", table_path) as socket:
        async for _ in socket:
            pass


def dial(port: int, cookie: str, table_path: str) -> connect:
    """Offers compression as a browser does."""
    return connect(
        f"ws://127.0.0.1:{port}/ws{table_path}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": cookie},
        ping_interval=None,
        open_timeout=30,
        proxy=None,
    )


def _asks(frame: Frame) -> bool:
    if 'value="start"' in frame.html:
        return re.search(r'value="start"[^>]*disabled', frame.html) is None
    return frame.state in ("your-turn", "round-over")
