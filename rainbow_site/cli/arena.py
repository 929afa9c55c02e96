"""`rainbow arena`"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from math import comb
from pathlib import Path
from random import Random

from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress

from games.bots.self_play import Bout
from games.catalog import MAIN_GAME
from games.rules.optional import usual_choices
from games.rules.protocol import RuleError
from rainbow_site.cli.arguments import between, word
from rainbow_site.cli.bots.entrants import add_running, level_or_file, tell_apart
from rainbow_site.cli.bots.faults import Fault, report
from rainbow_site.cli.bots.launching import Running
from rainbow_site.cli.bots.process import ending_tidily
from rainbow_site.cli.bots.round_robin import RoundRobin, count_of_games, share_row
from rainbow_site.cli.bots.sitting import LONGEST_ROUND, Sitting, Terms

RULES = usual_choices(MAIN_GAME.optional_rules)


def arena(arguments: list[str]) -> int:
    args = _parse(arguments)
    seeds = Random(None if args.seed is None else f"bots {args.seed}")
    terms = Terms(MAIN_GAME, args.options, Running(args.time_limit, args.python), Random(args.seed), seeds)
    try:
        with ending_tidily():
            return _round_robin(args, terms) if args.round_robin else _one_table(args, terms)
    except Fault as fault:
        print(f"rainbow: {report(fault)}", file=sys.stderr)
        return 1


def _one_table(args: argparse.Namespace, terms: Terms) -> int:
    wins = [0.0] * len(args.entrants)
    with Sitting(terms, args.entrants) as sitting:
        sitting.start()
        with _keeping_track(args.records, args.games) as played:
            for number in range(args.games):
                played(bout := sitting.play(number))
                wins = [total + share for total, share in zip(wins, bout.shares, strict=True)]
    print(f"{count_of_games(args.games)}. Share of wins, with a 95% interval:")
    if args.options.get("teams"):
        print("Partners are half the list apart, and each is credited with the team's wins.")
    width = max(9, *(cell_len(entrant.name) for entrant in args.entrants))
    for entrant, won in zip(args.entrants, wins, strict=True):
        print(share_row(entrant.name, width, won, args.games))
    return 0


def _round_robin(args: argparse.Namespace, terms: Terms) -> int:
    contest = RoundRobin(terms, args.entrants, args.games)
    with _keeping_track(args.records, args.games * comb(len(args.entrants), 2)) as played:
        contest.play(played)
    print(*contest.table(), sep="\n")
    return 0 if contest.has_ranking else 1


@contextmanager
def _keeping_track(path: Path | None, games: int) -> Iterator[Callable[[Bout | None], None]]:
    """Gives a function to call after each game, which moves the progress bar and writes the record."""
    called_off = 0

    def played(bout: Bout | None) -> None:
        nonlocal called_off
        progress.advance(bar)
        called_off += bool(bout and not any(bout.shares))
        if bout and records:
            print(json.dumps(bout.record.as_json()), file=records)

    console = Console(stderr=True, soft_wrap=True)
    try:
        with (
            path.open("w", encoding="utf-8") if path else nullcontext() as records,
            Progress(console=console, transient=True, disable=not console.is_terminal) as progress,
        ):
            bar = progress.add_task("Playing", total=games)
            yield played
    except OSError as error:
        if path is None:
            raise
        sys.exit(f"rainbow: cannot write {path}: {error.strerror}.")
    if called_off:
        cause = f"a round passed {LONGEST_ROUND:,} moves"
        print(f"Called off with no winner, because {cause}: {called_off:,} of the games.", file=sys.stderr)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="rainbow arena",
        description="Play Rainbow between CPUs and your own bots, rotating the seats.",
        epilog="The arena is no sandbox: a bot can do whatever you can. See docs/bots.md.",
    )
    parser.add_argument(
        "entrants",
        nargs="+",
        metavar="ENTRANT",
        type=level_or_file,
        help=f"{', '.join(MAIN_GAME.bots)}, a Python file with choose(view), or a program",
    )
    parser.add_argument("--round-robin", action="store_true", help="play every pair, and rank them all")
    parser.add_argument("--games", type=between(1, 10**8), default=200, help="for each table (default: 200)")
    add_running(parser)
    parser.add_argument("--rounds", type=between(1, 10), default=1, help="in each game (default: 1)")
    parser.add_argument("--seed", type=int, help="repeat the same games")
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
    args = parser.parse_intermixed_args(arguments)
    tell_apart(args.entrants)
    if args.round_robin and len(args.entrants) < 2:
        parser.error("a round-robin needs at least two entrants")
    seats = 4 if args.round_robin else len(args.entrants)
    if seats not in MAIN_GAME.seat_counts:
        parser.error("name two to ten levels or bots, or rank more with --round-robin")
    for rule in RULES:
        if rule in args.rule and not getattr(args, rule):
            parser.error(f"{rule} is switched both on and off")
    args.options = {rule: getattr(args, rule) for rule in (*RULES, "rounds")} | dict.fromkeys(args.rule, True)
    try:
        MAIN_GAME.rules.initial(args.options, seats)
    except RuleError as error:
        parser.error(str(error))
    return args


def _rule_key(typed: str) -> str:
    return word(typed).replace("-", "_")
