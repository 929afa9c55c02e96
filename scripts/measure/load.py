"""Starts the site, plays real games on it over real sockets, and prints what each move cost."""

import argparse
import asyncio
import gc
import json
import math
import os
import resource
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import starmap
from statistics import quantiles
from typing import Any

import psutil

from rainbow_site.cli.arguments import between
from scripts.harness import inside
from scripts.harness.player import Frame, Player
from scripts.harness.processes import cpu_seconds
from scripts.harness.site import Site, running_site

THINK_SECONDS = (1.0, 3.0)
WARM_UP_SECONDS = 3
TABLES_A_WEB = 100
TABLES_SEATED_AT_ONCE = 4


@dataclass
class Tally:
    moves: int = 0
    latencies: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


class TimedPlayer(Player):
    tally: Tally
    opponents: list["TimedPlayer"]
    seated: asyncio.Event
    awaited: tuple[str, int, float, bool] | None = (
        None  # table, version, when sent, and whether by this player
    )

    def sent(self, frame: Frame, move: dict[str, Any]) -> None:
        if move["do"] != "ready" and not self.awaited:
            for player in (self, *self.opponents):
                player.awaited = (self.table_path, frame.version, time.perf_counter(), player is self)

    def saw(self, frame: Frame) -> None:
        self.seated.set()
        if self.awaited and (self.table_path != self.awaited[0] or frame.version > self.awaited[1]):
            *_, sent_at, own = self.awaited
            self.awaited = None
            if own:
                self.tally.moves += 1
            else:
                self.tally.latencies.append(time.perf_counter() - sent_at)

    def failed(self, reason: str) -> None:
        self.tally.errors[reason] += 1


async def seat(
    site: Site, rooms: list[Any], tally: Tally, think: tuple[float, float], together: bool = False
) -> list[asyncio.Task[None]]:
    tasks: list[asyncio.Task[None]] = []
    door = asyncio.Semaphore(TABLES_SEATED_AT_ONCE)

    async def seat_table(place: int, room: dict[str, Any]) -> None:
        ports = [site.ports[place % len(site.ports)]] if together else site.ports
        players = [
            TimedPlayer(ports[number % len(ports)], session, room["path"], think, host=number == 0)
            for number, session in enumerate(room["sessions"])
        ]
        async with door:
            for player in players:
                player.tally, player.seated = tally, asyncio.Event()
                player.opponents = [other for other in players if other is not player]
            for player in players:
                tasks.append(asyncio.create_task(player.run()))
                await asyncio.wait_for(player.seated.wait(), 60)

    await asyncio.gather(*starmap(seat_table, enumerate(rooms)))
    return tasks


def site_processes(site: Site) -> dict[str, list[psutil.Process]]:
    """In production, every PostgreSQL and Redis on this machine counts, as they do for the peer."""
    groups = {name: [part.handle] for name, part in site.parts.items()}
    if "worker" in groups:
        for name in ("postgres", "redis-server"):
            found = [
                process for process in psutil.process_iter(["name", "ppid"]) if process.info["name"] == name
            ]
            groups[name] = [
                process for process in found if process.info["ppid"] not in {p.pid for p in found}
            ]
    return groups


def cpu_by_part(groups: dict[str, list[psutil.Process]]) -> dict[str, float]:
    return {name: sum(map(cpu_seconds, processes)) for name, processes in groups.items()}


async def measure(site: Site, rooms: list[Any], seconds: int, together: bool) -> dict[str, Any]:
    tally, groups = Tally(), site_processes(site)
    tasks = await seat(site, rooms, tally, THINK_SECONDS, together)
    gc.freeze()  # or this process's own pauses would count as the site's
    await asyncio.sleep(WARM_UP_SECONDS)
    tally.moves, tally.latencies = 0, []
    before, started, memory = cpu_by_part(groups), time.perf_counter(), []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        memory.append(round(sum(part.handle.memory_info().rss for part in site.parts.values()) / 2**20))
    spent = {
        name: (now - before[name]) * 1000 / max(tally.moves, 1) for name, now in cpu_by_part(groups).items()
    }
    tally.errors.update(repr(task.exception()) for task in tasks if task.done())
    percentiles = quantiles(tally.latencies, n=100, method="inclusive") if len(tally.latencies) > 1 else None
    for reason, count in tally.errors.items():
        print(f"{count} × {reason}", file=sys.stderr)
    return {
        "moves_per_s": round(tally.moves / (time.perf_counter() - started), 1),
        "cpu_ms_per_move": round(sum(spent.values()), 1),
        "p50_ms": percentiles and round(percentiles[49] * 1000, 1),
        "p99_ms": percentiles and round(percentiles[98] * 1000, 1),
        "errors": tally.errors.total(),
        "cpu_ms_by_part": {name: round(ms, 1) for name, ms in spent.items()},
        "memory_mb_by_fifths": memory,
    }


def stores_from_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL") if os.environ.get(name)}


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10240) if most > 0 else 10240, most))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/load", description=__doc__)
    parser.add_argument("--tables", type=between(1, 1000), default=50)
    parser.add_argument("--seconds", type=between(1, 3600), default=30)
    parser.add_argument(
        "--webs",
        type=between(1, 16),
        help=f"web processes in production mode (default: one for every {TABLES_A_WEB} tables)",
    )
    parser.add_argument(
        "--together",
        action="store_true",
        help="keep each table on one web process, as the nginx example does (default: split each)",
    )
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    allow_many_sockets()
    stores = stores_from_environment()
    webs = (args.webs or math.ceil(args.tables / TABLES_A_WEB)) if stores else 0
    with running_site(stores, webs) as site:
        starting_errors = site.logs().count(" ERROR ")  # /healthz says 503 until the worker is up
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=args.tables, people=4)
        try:
            figures = asyncio.run(measure(site, rooms, args.seconds, args.together))
        finally:
            inside.call(site, "harness.seating.stop_games")
        figures["errors"] += site.logs().count(" ERROR ") - starting_errors
        if figures["errors"]:
            print(site.logs()[-3000:], file=sys.stderr)
    figures = {
        "mode": "production" if stores else "embedded",
        "webs": webs or 1,
        "tables": args.tables,
    } | figures
    print(
        json.dumps(figures) if args.json else "\n".join(f"{name}: {value}" for name, value in figures.items())
    )


if __name__ == "__main__":
    main()
