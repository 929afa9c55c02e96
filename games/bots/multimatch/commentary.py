"""Multi-Match, as the record commands tell it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import asdict

from games.bots.multimatch.odds import odds
from games.rules.multimatch.state import State
from games.rules.protocol import Illegal


def question(view: object, in_turn: bool) -> None:
    raise Illegal("Your own bot can play Rainbow, but not Multi-Match.")


def advise(state: State, level: str, dice: Random) -> dict[str, Any]:
    if not state.running:
        raise Illegal("There are odds only inside a round.")
    return asdict(odds(state.boxes))


def advice_in_words(advice: dict[str, Any], names: Sequence[str]) -> str:
    return "win {win:.2%}, lose {lose:.2%}, tie {tie:.2%}, swing {swing:+.2f} points".format(**advice)


def summary_in_words(summary: dict[str, Any], names: Sequence[str]) -> list[str]:
    lines = [f"{score:>4}  {name}".rstrip() for score, name in zip(summary["scores"], names, strict=True)]
    if last := summary["last_round"]:
        winner = "nobody" if last["winner"] is None else names[last["winner"]]
        reason = f"{last['combination']}, by {last['decided_by']}".replace("_", " ")
        lines.insert(0, f"last round: {last['points']} to {winner} ({reason})")
    return lines
