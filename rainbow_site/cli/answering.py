"""The loop that the record commands share: one answer for each record, good or bad."""

import argparse
import io
import json
import sys
from collections.abc import Callable
from typing import Any

from games.bots.game import Game
from games.catalog import game_of
from games.rules.protocol import RuleError
from games.rules.record import BadRecord, Record, fold, parse
from rainbow_site.cli.sources import Source, read_sources

Output = dict[str, Any]
Answerer = Callable[[Game, Record, Any], Output]
Describer = Callable[[Game, Record, Output], str]


def record_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"rainbow {command}", description=description)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record, JSON Lines, or - for stdin")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")
    return parser


def answer_all(args: argparse.Namespace, answer: Answerer, describe: Describer) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    status = 0
    for name in args.files:
        for number, source in enumerate(read_sources(name), start=1):
            try:
                game, record, result = _answer(source, answer)
                print(json.dumps(result) if args.json else describe(game, record, result), flush=True)
            except BadRecord as bad:
                status = 1
                where = f"{name}, record {number}" + ("" if bad.event is None else f", event {bad.event}")
                result = {"error": str(bad), "event": bad.event}
                print(json.dumps(result) if args.json else f"{where}: {bad}", flush=True)
    return status


def printable_names(record: Record) -> list[str]:
    """Without the control characters that could drive a terminal."""
    return ["".join(c if c.isprintable() else " " for c in seat.name) for seat in record.players]


def _answer(source: Source, answer: Answerer) -> tuple[Game, Record, Output]:
    if isinstance(source, BadRecord):
        raise source
    record = parse(source)
    game = game_of(record)
    try:
        return game, record, answer(game, record, fold(game.rules, record))
    except RuleError as error:
        raise BadRecord(error) from None
