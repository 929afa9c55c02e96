"""A whole room at once, on real sockets: a Party, and a cup."""

import asyncio
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from random import Random
from statistics import quantiles
from typing import Any

from scripts.harness import inside
from scripts.harness.player import Frame, Player, dial
from scripts.harness.processes import cpu_seconds
from scripts.harness.site import Site, running_site

SECONDS, SIZES = 25, (10, 50)
BOX_SECONDS, BOXES, PROMPTS_A_ROUND = 0.9, 8, 10


class Figures:
    def __init__(self) -> None:
        self.answers: list[float] = []
        self.arrivals = defaultdict[int, list[float]](list)  # of each prompt, at each phone
        self.refusals: list[str] = []
        self.seated_at = 0.0


class Mover(Player):
    def __init__(self, port: int, session: str, path: str, figures: Figures) -> None:
        super().__init__(port, session, path, (1, 3), host=False)
        self.figures, self.move_id, self.sent_at, self.is_seated = figures, "", 0.0, False

    def saw(self, frame: Frame) -> None:
        now = time.monotonic()
        if not self.is_seated:
            self.is_seated, self.figures.seated_at = True, now
        if self.move_id and f'data-last-move="{self.move_id}"' in frame.html:
            self.figures.answers.append(now - self.sent_at)
            self.move_id = ""

    def sent(self, frame: Frame, move: dict[str, Any]) -> None:
        self.move_id, self.sent_at = move["move_id"], time.monotonic()

    def failed(self, reason: str) -> None:
        self.figures.refusals.append(reason)

    async def play(self) -> None:
        """Opens the table's page first, as a phone does."""
        self.table_path = "-"
        while not self.table_path.startswith("/g/"):
            self.table_path = await asyncio.to_thread(
                self.request, self.table_path.strip("-") or self.room_path
            )
        await asyncio.to_thread(self.request, self.table_path)
        await self._play()


class Bettor(Mover):
    """Everyone bets within the same second of each round."""

    async def _play(self) -> None:
        seen = 0
        async with dial(self.port, self.cookie, self.table_path) as socket, asyncio.TaskGroup() as bets:

            async def bet() -> None:
                await asyncio.sleep(self.chance.random())
                move = {"do": f"bet-{self.chance.randrange(2)}", "prompt": seen, "move_id": f"m{seen}"}
                self.sent(frame, move)
                await socket.send(json.dumps(move))

            while (frame := await self._next_frame(socket)).state != "game-over":
                if seen != (seen := int(frame.prompt)):
                    self.figures.arrivals[seen].append(time.monotonic())
                    if seen % PROMPTS_A_ROUND == 2:
                        bets.create_task(bet())


async def _watch(host: Player, screen: str) -> None:
    """As the shared screen does: a table by its socket, and a heat by asking every two seconds."""
    page = await asyncio.to_thread(host.read, screen)
    if found := re.search(r'ws:connect="/ws(/screen/\w+/\w+/)', page):
        async with dial(host.port, "", found[1]) as socket:
            async for _ in socket:
                pass
    while True:
        await asyncio.to_thread(host.read, f"{screen}?showing=contest", {"HX-Request": "true"})
        await asyncio.sleep(2)


async def _hold(site: Site, verb: str, size: int) -> dict[str, Any]:
    token = "".join(Random(size).choices("ACFHK", k=14))
    (room,) = inside.call(site, "harness.seating.seat_rooms", tables=1, people=size, screen_token=token)
    figures, kind = Figures(), Bettor if verb == "party" else Mover
    people = [kind(site.ports[0], session, room["path"], figures) for session in room["sessions"]]
    for person in people:
        person.request(room["path"])
    began = time.monotonic()
    people[0].request(f"{room['path']}do/", f"do={verb}")
    tasks = [
        asyncio.create_task(each)
        for each in (*(p.play() for p in people), _watch(people[0], f"/screen/{token}/"))
    ]
    await asyncio.sleep(9 if verb == "party" else 3)
    before = cpu_seconds(site.parts["web0"].handle)
    await asyncio.sleep(SECONDS)
    used = cpu_seconds(site.parts["web0"].handle) - before
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    inside.call(site, "harness.seating.close_rooms")
    shown = {
        "start_to_last_table_s": round(figures.seated_at - began, 2),
        "moves": len(figures.answers),
        "refused": len(figures.refusals),
        "answer_p99_ms": _p99(figures.answers),
        "cpu_s": round(used, 2),
    }
    return shown | ({"last_phones_box_late_p99_ms": _p99(_lateness(figures))} if verb == "party" else {})


def _lateness(figures: Figures) -> list[float]:
    """Against 0.9 s after the box before reached the first phone."""
    at = figures.arrivals
    return [max(at[n]) - min(at[n - 1]) - BOX_SECONDS for n in list(at) if 2 <= n % PROMPTS_A_ROUND <= BOXES]


def _p99(seconds: list[float]) -> int:
    return round(quantiles(seconds, n=100, method="inclusive")[-1] * 1000)


def measure(verb: str) -> dict[str, Any]:
    with running_site({}) as site:
        by_size = {size: asyncio.run(_hold(site, verb, size)) for size in SIZES}
    ratio = by_size[SIZES[1]]["cpu_s"] / by_size[SIZES[0]]["cpu_s"]
    return {f"{size} people": each for size, each in by_size.items()} | {"cpu_ratio": round(ratio, 1)}
