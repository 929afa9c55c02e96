"""`rainbow arena`"""

import argparse
import json
import sys
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from random import Random

from rich.console import Console
from rich.progress import track

from games.bots.self_play import bouts, interval
from games.catalog import MAIN_GAME
from games.rules.optional import usual_choices
from games.rules.protocol import RuleError
from rainbow_site.cli.arguments import between, word

RULES = usual_choices(MAIN_GAME.optional_rules)


def arena(arguments: list[str]) -> int:
    args = _parse(arguments)
    played = islice(bouts(MAIN_GAME, args.options, args.levels, Random(args.seed)), args.games)
    console = Console(stderr=True)
    wins = [0.0] * len(args.levels)
    try:
        with args.records.open("w", encoding="utf-8") if args.records else nullcontext() as records:
            for bout in track(played, "Playing", total=args.games, console=console, transient=True):
                wins = [total + share for total, share in zip(wins, bout.shares, strict=True)]
                if records:
                    print(json.dumps(bout.record.as_json()), file=records)
    except OSError as error:
        sys.exit(f"rainbow: cannot write {args.records}: {error.strerror}.")
    print(f"{args.games:,} games. Share of wins, with a 95% interval:")
    if args.options.get("teams"):
        print("Partners are half the list apart, and each is credited with the team's wins.")
    for level, won in zip(args.levels, wins, strict=True):
        low, high = interval(won, args.games)
        print(f"{level:<9} {won / args.games:6.1%}  ({low:.1%} to {high:.1%})")
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="rainbow arena", description="Play Rainbow between CPUs, rotating the seats."
    )
    levels = list(MAIN_GAME.bots)
    parser.add_argument(
        "levels", nargs="+", metavar="LEVEL", type=word, choices=levels, help=", ".join(levels)
    )
    parser.add_argument("--games", type=between(1, 10**8), required=True)
    parser.add_argument("--rounds", type=between(1, 10), default=1)
    parser.add_argument("--seed", type=int)
    for rule in RULES:
        parser.add_argument(f"--no-{rule.replace('_', '-')}", dest=rule, action="store_false")
    keys = list(MAIN_GAME.optional_rules)
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="KEY",
        type=_rule_key,
        choices=keys,
        help=f"switch on one of: {', '.join(keys)}. May be repeated.",
    )
    parser.add_argument("--records", type=Path, metavar="FILE", help="write the games as JSON Lines")
    args = parser.parse_args(arguments)
    if len(args.levels) not in MAIN_GAME.seat_counts:
        parser.error("name two to ten levels")
    for rule in RULES:
        if rule in args.rule and not getattr(args, rule):
            parser.error(f"{rule} is switched both on and off")
    args.options = {rule: getattr(args, rule) for rule in (*RULES, "rounds")} | dict.fromkeys(args.rule, True)
    try:
        MAIN_GAME.rules.initial(args.options, len(args.levels))
    except RuleError as error:
        parser.error(str(error))
    return args


def _rule_key(typed: str) -> str:
    return word(typed).replace("-", "_")
