"""`rainbow replay`"""

from typing import Any

from games.bots.game import Game
from games.rules.record import Record
from rainbow_site.cli.answering import Output, answer_all, printable_names, record_parser


def replay(arguments: list[str]) -> int:
    parser = record_parser("replay", "Check every event of each record, and print where the game stands.")
    return answer_all(parser.parse_args(arguments), _summary, _describe)


def _summary(game: Game, record: Record, state: Any) -> Output:
    summary = game.rules.summary(state) | ({"sealed": True} if record.shows_seed else {})
    return summary | {"turn": None} if record.stopped and "turn" in summary else summary


def _describe(game: Game, record: Record, summary: Output) -> str:
    details = game.commentary.summary_in_words(summary, printable_names(record)) if game.commentary else []
    if record.seal:
        verdict = "matches its seal" if record.shows_seed else "has no seed to check against its seal"
        details = [*details, f"The game {verdict}, {record.seal.fingerprint}."]
    return "\n  ".join([f"{record.game}, round {summary['round']}: {_status(record, summary)}", *details])


def _status(record: Record, summary: Output) -> str:
    names = printable_names(record)
    if summary["over"]:
        lent = {seat for seat, player in enumerate(record.players) if player.left or player.absent}
        winners = (f"a CPU in {names[n]}'s seat" if n in lent else names[n] for n in summary["winners"])
        return "won by " + " and ".join(winners)
    if record.stopped:
        return "stopped early"
    if summary.get("turn") is not None:
        return f"{names[summary['turn']]} to move"
    return "unfinished"
