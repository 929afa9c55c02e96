"""`rainbow advise`"""

import argparse
import json
from contextlib import closing
from random import Random
from typing import Any

from games.bots.game import LEVELS, Game
from games.bots.self_play import Foul, judged
from games.rules.protocol import Illegal
from games.rules.record import Record
from rainbow_site.cli.answering import Output, answer_all, printable_names, record_parser
from rainbow_site.cli.arguments import between, word
from rainbow_site.cli.bots.entrants import FilePlayer, add_running, bot_file
from rainbow_site.cli.bots.faults import Fault
from rainbow_site.cli.bots.launching import Running
from rainbow_site.cli.bots.process import ending_tidily


def advise(arguments: list[str]) -> int:
    args = _parse(arguments)

    def advice(game: Game, record: Record, state: Any) -> Output:
        if record.stopped:
            raise Illegal("The game has ended.")
        if game.commentary is None:
            raise Illegal("This game has no advice to give.")
        if not (args.bot or args.view):
            return game.commentary.advise(state, args.level, Random(args.seed))
        seat, question = _question(game, record, state, args.out_of_turn)
        return question if args.view else _bots_move(game, state, seat, args)

    with ending_tidily():
        return answer_all(args, advice, _describe_view if args.view else _describe)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = record_parser("advise", "Print a CPU's move (Rainbow) or the exact odds (Multi-Match).")
    adviser = parser.add_mutually_exclusive_group()
    adviser.add_argument("--level", type=word, choices=LEVELS, default="hard")
    adviser.add_argument("--bot", type=bot_file, metavar="FILE", help="ask your own bot instead")
    adviser.add_argument("--view", action="store_true", help="print what your own bot would be given")
    parser.add_argument("--seed", type=int, help="make the move repeatable")
    parser.add_argument(
        "--out-of-turn", type=between(0, 9), metavar="SEAT", help="ask about that seat's catch, call or jump"
    )
    add_running(parser)
    args = parser.parse_args(arguments)
    if args.out_of_turn is not None and not (args.bot or args.view):
        parser.error("--out-of-turn needs --bot or --view")
    return args


def _question(game: Game, record: Record, state: Any, out_of_turn: int | None) -> tuple[int, Output]:
    assert game.commentary
    waiting = game.rules.waiting(state)
    seat = (waiting and waiting.seat) or 0 if out_of_turn is None else out_of_turn
    if seat >= len(record.players):
        raise Illegal("This game has no seat %(seat)s.", seat=seat)
    if question := game.commentary.question(game.rules.view(state, seat), out_of_turn is None):
        return seat, question
    if out_of_turn is None:
        raise Illegal("Nobody has a move to make in this position.")
    raise Illegal("Seat %(seat)s has no move out of turn in this position.", seat=seat)


def _bots_move(game: Game, state: Any, seat: int, args: argparse.Namespace) -> Output:
    in_turn = args.out_of_turn is None
    with closing(
        FilePlayer(game, args.bot, Running(args.time_limit, args.python), Random(args.seed))
    ) as player:
        try:
            if move := player.answer(game.rules.view(state, seat), in_turn):
                return judged(game, state, seat, move, in_turn, Random())[0]
        except Foul as foul:
            raise Illegal(Fault(args.bot, foul).in_full()) from None
    return {"type": "pass", "seat": seat}


def _describe(game: Game, record: Record, advice: Output) -> str:
    assert game.commentary
    return game.commentary.advice_in_words(advice, printable_names(record))


def _describe_view(game: Game, record: Record, view: Output) -> str:
    """JSON still, with a line for each key."""
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in view.items()) + "\n}"
