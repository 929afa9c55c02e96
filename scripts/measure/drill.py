"""Kills and freezes each part of a site, and steps its clock, while people play. Nothing may be lost."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from games.catalog import MAIN_GAME
from games.rules.optional import usual_choices
from rainbow_site.cli.arguments import between
from scripts.harness import inside, stepped
from scripts.harness.player import Frame, Player
from scripts.harness.processes import Process
from scripts.harness.site import Site, running_site
from scripts.harness.stores import own_stores

HOUR = 3600
RECOVERY_SECONDS = 10
GIVE_UP_SECONDS = 40
FINISH_SECONDS = 150
THINK_SECONDS = (0.1, 0.6)
ONE_ROUND = usual_choices(MAIN_GAME.optional_rules) | {"rounds": 1}


@dataclass
class Ledger:
    """What the players have witnessed, by game."""

    rematching: bool = True
    agreed: dict[str, bool] = field(default_factory=dict)  # whether a game gets a rematch
    versions: dict[str, int] = field(default_factory=dict)
    acknowledged: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    moved_at: dict[str, float] = field(default_factory=dict)


class Witness(Player):
    ledger: Ledger
    unanswered: dict[str, Any] | None = None

    def sent(self, frame: Frame, move: dict[str, Any]) -> None:
        if move["do"] != "ready":
            self.unanswered = move

    def saw(self, frame: Frame) -> None:
        game = self.table_path.split("/")[2]
        if frame.version > self.ledger.versions.get(game, 0):
            self.ledger.versions[game], self.ledger.moved_at[self.room_path] = frame.version, time.monotonic()
        if self.unanswered and frame.prompt != self.unanswered["prompt"]:
            self.ledger.acknowledged[game][self.unanswered["prompt"]], self.unanswered = self.unanswered, None

    def wants_rematch(self) -> bool:
        return self.ledger.agreed.setdefault(self.table_path, self.ledger.rematching)


async def seconds_until_all_move(ledger: Ledger, tables: int) -> float:
    """Twice each, because the first change seen may be one that was stored before the fault."""
    started = time.monotonic()
    for _ in range(2):
        since = time.monotonic()
        while sum(at > since for at in ledger.moved_at.values()) < tables:
            if time.monotonic() - started > GIVE_UP_SECONDS:
                return GIVE_UP_SECONDS
            await asyncio.sleep(0.05)
    return time.monotonic() - started


async def play_through_faults(
    site: Site, faults: dict[str, Callable[[], None]], rooms: list[Any], args: argparse.Namespace
) -> tuple[Ledger, dict[str, float]]:
    ledger, slowest, playing = Ledger(), dict.fromkeys(faults, 0.0), []
    for room in rooms:
        for number, session in enumerate(room["sessions"]):
            port = site.ports[number % len(site.ports)]
            player = Witness(port, session, room["path"], THINK_SECONDS, host=number == 0)
            player.ledger = ledger
            playing.append(asyncio.create_task(player.run()))
    await seconds_until_all_move(ledger, len(rooms))
    for _ in range(args.kills):
        for name, fault in faults.items():
            await asyncio.to_thread(fault)
            seconds = await seconds_until_all_move(ledger, len(rooms))
            slowest[name] = max(slowest[name], round(seconds, 1))
            if seconds >= GIVE_UP_SECONDS:
                return ledger, slowest
            print(f"{name}: every table moved again after {seconds:.1f} s", file=sys.stderr)
    ledger.rematching = False
    await asyncio.wait(playing, timeout=FINISH_SECONDS)
    return ledger, slowest


def faults_of(site: Site, parts: dict[str, Process], seconds: int) -> dict[str, Callable[[], None]]:
    offset = 0

    def kill(part: Process) -> None:
        part.kill()
        time.sleep(seconds)
        part.start()

    def freeze(part: Process) -> None:
        with part.frozen():
            time.sleep(seconds)

    def step_clock(by: int) -> None:
        nonlocal offset
        stepped.step(site.clock_file, offset := offset + by)
        time.sleep(0.2)

    return {
        **{f"{name} killed": partial(kill, part) for name, part in parts.items()},
        **{f"{name} frozen": partial(freeze, part) for name, part in parts.items()},
        "13 hours asleep": partial(step_clock, 13 * HOUR),
        "clock set back": partial(step_clock, -HOUR),
    }


def drill(args: argparse.Namespace) -> dict[str, Any]:
    with (
        nullcontext() if args.embedded else own_stores() as stores,
        running_site(
            (stores.environment if stores else {}) | {"RAINBOW_CPU_DELAY": "0.2"},
            webs=2 if stores else 0,
            command=stepped.COMMAND,
        ) as site,
    ):
        room = {"clock": args.clock, "options": ONE_ROUND}
        rooms = inside.call(site, "harness.seating.seat_rooms", tables=args.tables, people=2, **room)
        corrupt = inside.call(site, "measure.drill_checks.plant_corrupt_game")
        parts = {"server": site.parts["web0"]}
        if stores:
            parts = {"web": site.parts["web1"], "worker": site.parts["worker"], "beat": site.parts["beat"]}
            parts |= {"redis": stores.redis, "postgres": stores.postgres}
        ledger, slowest = asyncio.run(
            play_through_faults(site, faults_of(site, parts, args.down), rooms, args)
        )
        evidence = site.folder / "ledger.json"
        evidence.write_text(json.dumps({"versions": ledger.versions, "acknowledged": ledger.acknowledged}))
        report: dict[str, Any] = inside.call(
            site, "measure.drill_checks.check", path=str(evidence), corrupt=corrupt
        )
        report["faults"] += [
            f"{name}: {s} s to recover" for name, s in slowest.items() if s > RECOVERY_SECONDS
        ]
        if (verified := site.run("verify")).returncode:
            report["faults"].append(verified.stdout + verified.stderr)
        if report["faults"]:
            print(site.logs()[-6000:], file=sys.stderr)
        return report | {"slowest_recovery_s": slowest}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/drill", description=__doc__)
    parser.add_argument("--tables", type=between(1, 100), default=20)
    parser.add_argument("--kills", type=between(1, 20), default=3, help="times that each fault happens")
    parser.add_argument("--embedded", action="store_true", help="one process on SQLite, not production")
    parser.add_argument(
        "--down", type=between(0, 30), default=7, help="seconds that a part stays dead or frozen"
    )
    parser.add_argument(
        "--clock", type=between(1, 60), default=6, help="shorter than --down, to tempt a time-out"
    )
    report = drill(parser.parse_args())
    print(json.dumps(report, indent=2))
    sys.exit(bool(report["faults"]))


if __name__ == "__main__":
    main()
