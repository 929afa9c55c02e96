"""`rainbow advise`"""

from random import Random
from typing import Any

from games.bots.game import LEVELS, Game
from games.rules.protocol import Illegal
from games.rules.record import Record
from rainbow_site.cli.answering import Output, answer_all, printable_names, record_parser
from rainbow_site.cli.arguments import word


def advise(arguments: list[str]) -> int:
    parser = record_parser("advise", "Print a CPU's move (Rainbow) or the exact odds (Multi-Match).")
    parser.add_argument("--level", type=word, choices=LEVELS, default="hard")
    parser.add_argument("--seed", type=int, help="make the move repeatable")
    args = parser.parse_args(arguments)

    def advice(game: Game, record: Record, state: Any) -> Output:
        if record.stopped:
            raise Illegal("The game has ended.")
        if game.commentary is None:
            raise Illegal("This game has no advice to give.")
        return game.commentary.advise(state, args.level, Random(args.seed))

    return answer_all(args, advice, _describe)


def _describe(game: Game, record: Record, advice: Output) -> str:
    assert game.commentary
    return game.commentary.advice_in_words(advice, printable_names(record))
