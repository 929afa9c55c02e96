"""`rainbow replay`"""

from typing import Any

from games.catalog import Game
from games.rules.record import Record
from rainbow_site.cli.answering import Answer, answer_all, player_name, record_parser

COLOR_NAMES = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}


def replay(arguments: list[str]) -> int:
    parser = record_parser("replay", "Check every event of each record, and print where the game stands.")
    return answer_all(parser.parse_args(arguments), _summary, _describe)


def _summary(game: Game, record: Record, state: Any) -> Answer:
    summary = game.rules.summary(state)
    return summary | {"turn": None} if record.stopped and "turn" in summary else summary


def _describe(record: Record, summary: Answer) -> str:
    lines = [f"{record.game}, round {summary['round']}: {_status(record, summary)}"]
    if summary.get("top"):
        stack = f", stack of {summary['pending']}" if summary["pending"] else ""
        color = COLOR_NAMES[summary["color"]]
        lines.append(f"  top {summary['top']} ({color}), {summary['pile']} in the pile{stack}")
    if last := summary.get("last_round"):
        winner = "nobody" if last["winner"] is None else player_name(record, last["winner"])
        reason = f"{last['combination']}, by {last['decided_by']}".replace("_", " ")
        lines.append(f"  last round: {last['points']} to {winner} ({reason})")
    for seat, score in enumerate(summary["scores"]):
        hand = " ".join(summary["hands"][seat]) if "hands" in summary else ""
        lines.append(f"  {score:>4}  {player_name(record, seat)}  {hand}".rstrip())
    return "\n".join(lines)


def _status(record: Record, summary: Answer) -> str:
    if summary["over"]:
        return "won by " + " and ".join(player_name(record, seat) for seat in summary["winners"])
    if record.stopped:
        return "stopped early"
    if summary.get("turn") is not None:
        return f"{player_name(record, summary['turn'])} to move"
    return "unfinished"
