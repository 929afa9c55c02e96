"""`rainbow advise`"""

from random import Random
from typing import Any

from games.catalog import LEVELS, Game
from games.rules.protocol import Illegal
from games.rules.record import Record
from rainbow_site.cli.answering import Answer, answer_all, player_name, record_parser
from rainbow_site.cli.arguments import word
from rainbow_site.cli.replay import COLOR_NAMES


def advise(arguments: list[str]) -> int:
    parser = record_parser("advise", "Print a CPU's move (Rainbow) or the exact odds (Multi-Match).")
    parser.add_argument("--level", type=word, choices=LEVELS, default="hard")
    parser.add_argument("--seed", type=int, help="make the move repeatable")
    args = parser.parse_args(arguments)

    def advice(game: Game, record: Record, state: Any) -> Answer:
        if record.stopped:
            raise Illegal("The game has ended.")
        return game.advise(state, args.level, Random(args.seed))

    return answer_all(args, advice, _describe)


def _describe(record: Record, advice: Answer) -> str:
    if "swing" in advice:
        return "win {win:.2%}, lose {lose:.2%}, tie {tie:.2%}, swing {swing:+.2f} points".format(**advice)
    parts = [" ".join([advice["type"], *advice.get("cards", [])])]
    if "color" in advice:
        parts.append(f"name {COLOR_NAMES[advice['color']]}")
    if advice.get("last"):
        parts.append("call Last")
    return f"{player_name(record, advice['seat'])}: {', '.join(parts)}"
