"""Who plays in the arena: the built-in levels, and bots in files."""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from games.bots.game import Game
from games.bots.self_play import Foul
from games.catalog import MAIN_GAME
from games.rules.protocol import Event
from rainbow_site.cli.arguments import printable, seconds, word
from rainbow_site.cli.bots.launching import Running, why_missing
from rainbow_site.cli.bots.process import BotProcess, Broken


@dataclass(eq=False)
class Entrant:
    name: str
    path: Path | None = None  # None for a level
    lines_left: int = 2000  # of its prints that will be shown

    def show(self, line: str) -> None:
        self.lines_left -= 1
        if self.lines_left >= -1:
            shown = printable(line) if self.lines_left >= 0 else "(prints too much: the rest is not shown)"
            sys.stderr.write(f"[{self.name}] {shown}\n")


def bot_file(typed: str) -> Entrant:
    path = Path(typed).expanduser()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{typed!r} {why_missing(path)}")
    return Entrant(printable(path.name), path)


def level_or_file(typed: str) -> Entrant:
    if word(typed) in MAIN_GAME.bots:
        return Entrant(word(typed))
    try:
        return bot_file(typed)
    except argparse.ArgumentTypeError as error:
        levels = ", ".join(MAIN_GAME.bots)
        raise argparse.ArgumentTypeError(f"invalid choice: {error} (the levels are {levels})") from None


def _program(typed: str) -> str:
    if not (found := shutil.which(Path(typed).expanduser())):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a program on this machine")
    return str(Path(found).absolute())  # the bot runs in another folder


def add_running(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--python",
        type=_program,
        default=sys.executable,
        help="the Python that runs bots (default: Rainbow's)",
    )
    parser.add_argument(
        "--time-limit", type=seconds, default=2.0, metavar="SECONDS", help="for a bot's move (default: 2)"
    )


def tell_apart(entrants: Sequence[Entrant]) -> None:
    """Files of one name are known by their paths, and the same file twice by a number."""
    files = [entrant for entrant in entrants if entrant.path]
    namesakes = Counter(name for name, _ in {(entrant.name, entrant.path) for entrant in files})
    seen = Counter(list(MAIN_GAME.bots))
    for entrant in files:
        name = printable(str(entrant.path)) if namesakes[entrant.name] > 1 else entrant.name
        seen[name] += 1
        entrant.name = name if seen[name] == 1 else f"{name} ({seen[name]})"


class FilePlayer:
    """A bot's file in the shape of a CPU. Its process starts when needed, and again after a fault."""

    def __init__(self, game: Game, entrant: Entrant, running: Running, seeds: Random) -> None:
        self._game, self._entrant, self._running, self._seeds = game, entrant, running, seeds
        self._process: BotProcess | None = None

    def start(self) -> BotProcess:
        """Raises Broken."""
        if self._process is None:
            assert self._entrant.path
            seed = self._seeds.getrandbits(64)
            self._process = BotProcess(self._entrant.path, self._running, seed, self._entrant.show)
            self._process.wait_until_ready()
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def move(self, view: Any, dice: Random) -> Event:
        move = self.answer(view, in_turn=True)
        assert move
        return move

    def interject(self, view: Any, dice: Random) -> Event | None:
        return self.answer(view, in_turn=False)

    def answer(self, view: Any, in_turn: bool) -> Event | None:
        """A move of a kind that is on offer, for the rules to judge. None declines. Raises Foul."""
        assert self._game.commentary
        if (question := self._game.commentary.question(view, in_turn)) is None:
            return None
        try:
            move = (process := self.start()).ask(question)
        except Broken as broken:
            self.close()
            raise Foul(view.seat, in_turn, str(broken)) from broken
        if move is None and not in_turn:
            return None
        kinds = list(dict.fromkeys(offered["type"] for offered in question["moves"]))
        if isinstance(move, dict) and move.get("type") in kinds:
            return None if move["type"] == "pass" else move
        if move is None:
            cause = 'returned nothing (None) in its turn. Return one of view["moves"].'
        else:
            cause = (
                f'made an illegal move, {json.dumps(move):.200}. Return one of view["moves"], '
                f"where the type is {' or '.join(kinds)} just now."
            )
        if not in_turn:
            cause += ' It was asked out of turn: view["my_turn"] is false.'
        if not process.hosted:
            cause += " Print to standard error, since null or a JSON object on standard output is the move."
        raise Foul(view.seat, in_turn, cause)
