"""Plays some tables while one heavy thing after another happens, and times their moves during each."""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from secrets import token_hex
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from games.catalog import MAIN_GAME
from games.rules.optional import usual_choices
from scripts.harness import inside
from scripts.harness.player import CSRF_TOKEN
from scripts.harness.site import Site, running_site
from scripts.measure import load

NAMES = ("nothing", "upload", "chunked-upload", "replays", "reviews", "sign-ups", "void", "rebuild")
# Short games between two, so that many of the moves end one.
TABLES, ROOM, THINK_SECONDS = (
    10,
    {"seats": 2, "options": usual_choices(MAIN_GAME.optional_rules) | {"rounds": 1}},
    (0.2, 0.6),
)
SHORTEST_SECONDS = 3
VIEWERS, REVIEWS, SIGN_UPS = 6, 20, 40
MEGABYTE = 2**20


class Disturbances:
    """Each returns how the site answered. What they need is stored first, before any table is timed."""

    def __init__(self, site: Site, names: Iterable[str], games: int, megabytes: int) -> None:
        self.site, self.megabytes = site, megabytes
        if {"void", "rebuild"} & set(names):
            self.old = inside.call(site, "measure.backlog.rated_games", games=games + 1)
        if "replays" in names:
            self.replay = inside.call(site, "measure.backlog.long_replay")
        if "reviews" in names:
            self.unreviewed = inside.call(site, "measure.backlog.unreviewed_games", games=REVIEWS)

    def nothing(self) -> list[object]:
        return []

    def upload(self, chunked: bool = False) -> list[object]:
        head = b'--edge\r\nContent-Disposition: form-data; name="record"; filename="big.json"\r\n\r\n'
        parts = [head, *[b" " * MEGABYTE] * self.megabytes, b"\r\n--edge--\r\n"]
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        if not chunked:
            headers["Content-Length"] = str(sum(map(len, parts)))
        return [self._request("/replays/upload/", iter(parts), headers)]

    def chunked_upload(self) -> list[object]:
        return self.upload(chunked=True)

    def replays(self) -> list[object]:
        """Each viewer opens it, and then asks the coach."""
        pages = [self.replay, f"{self.replay}?coach"]
        return [status for page in pages for status in _together([partial(self._request, page)] * VIEWERS)]

    def reviews(self) -> list[object]:
        """One after another, each for the first time."""
        statuses, seconds = [], []
        for path in self.unreviewed["paths"]:
            started = time.perf_counter()
            statuses.append(self._request(path, session=self.unreviewed["session"]))
            seconds.append(time.perf_counter() - started)
        return [*statuses, f"median {median(seconds):.2f} s and worst {max(seconds):.2f} s"]

    def sign_ups(self) -> list[object]:
        forms = [{"username": f"new{token_hex(4)}", "password1": token_hex(8)} for _ in range(SIGN_UPS)]
        return _together([partial(self._post, "/accounts/signup/", form) for form in forms])

    def void(self) -> list[object]:
        form = {
            "action": "void_game",
            "_selected_action": self.old["oldest"],
            "confirmed": 1,
            "reason": "Test",
        }
        status = self._post("/admin/games/match/", form, self.old["moderator"])
        inside.call(self.site, "measure.backlog.wait_for_recount")
        return [status]

    def rebuild(self) -> list[object]:
        inside.call(self.site, "measure.backlog.spoil_ratings")
        return [f"exit {self.site.run('rebuild').returncode}"]

    def _post(self, path: str, form: dict[str, Any], session: str = "") -> object:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._request(path, urlencode(form), headers, session)

    def _request(
        self,
        path: str,
        body: str | Iterator[bytes] | None = None,
        headers: dict[str, str] | None = None,
        session: str = "",
    ) -> object:
        own = {"Cookie": f"rainbow_session={session}; rainbow_csrf={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
        with closing(HTTPConnection("127.0.0.1", self.site.ports[0], timeout=120)) as connection:
            with suppress(ConnectionError):  # a refusal may come before the body has all been sent
                connection.request("POST" if body else "GET", path, body, own | (headers or {}))
            try:
                response = connection.getresponse()
                response.read()
            except OSError as error:
                return type(error).__name__
            return response.status


def _together(requests: list[Callable[[], object]]) -> list[object]:
    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda request: request(), requests))


def measure(only: str | None, games: int, megabytes: int) -> dict[str, Any]:
    stores, names = load.stores_from_environment(), [only] if only else NAMES
    with running_site(stores, webs=1 if stores else 0) as site:
        site.stop()  # filling holds SQLite's write lock for long
        disturbances = Disturbances(site, names, games, megabytes)
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=TABLES, people=2, **ROOM)
        site.start()
        figures = asyncio.run(_play(disturbances, rooms, names))
    return {"mode": "production" if stores else "embedded"} | figures


async def _play(disturbances: Disturbances, rooms: list[Any], names: Iterable[str]) -> dict[str, Any]:
    tally = load.Tally()
    players = await load.seat(disturbances.site, rooms, tally, THINK_SECONDS)
    gc.freeze()  # or this process's own pauses would count as the site's
    await asyncio.sleep(load.WARM_UP_SECONDS)
    figures = {name: await _during(disturbances, name, tally) for name in names}
    assert not any(player.done() for player in players)
    return figures


async def _during(disturbances: Disturbances, name: str, tally: load.Tally) -> dict[str, Any]:
    web = disturbances.site.parts["web0"].handle
    tally.latencies, tally.errors = [], Counter()
    started, memory = time.perf_counter(), [web.memory_info().rss]
    work = asyncio.create_task(asyncio.to_thread(getattr(disturbances, name.replace("-", "_"))))
    while not work.done():
        await asyncio.sleep(0.05)
        memory.append(web.memory_info().rss)
    seconds = time.perf_counter() - started
    await asyncio.sleep(max(SHORTEST_SECONDS - seconds, 1))  # for the moves that it held up
    milliseconds = [latency * 1000 for latency in tally.latencies]
    return {
        "p99_ms": round(quantiles(milliseconds, n=100, method="inclusive")[98]),
        "worst_ms": round(max(milliseconds)),
        "moves": len(milliseconds),
        "errors": dict(tally.errors),
        "seconds": round(seconds, 1),
        "memory_rise_mb": round((max(memory) - memory[0]) / MEGABYTE),
        "answers": ", ".join(f"{count} x {answer}" for answer, count in Counter(work.result()).items()),
    }
