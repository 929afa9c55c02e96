"""Rainbow, as the record commands tell it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.bots.rainbow.levels import BOTS
from games.bots.rainbow.question import question as question
from games.rules.protocol import Event, Illegal
from games.rules.rainbow.cards import COLOR_NAMES
from games.rules.rainbow.state import State
from games.rules.rainbow.view import view_of


def advise(state: State, level: str, dice: Random) -> Event:
    if state.turn is None or state.debts:
        raise Illegal("Nobody has a move to make in this position.")
    return BOTS[level](view_of(state, state.turn), dice)


def advice_in_words(advice: Event, names: Sequence[str]) -> str:
    return f"{names[advice['seat']]}: {move_in_words(advice, names)}"


def move_in_words(move: Event, names: Sequence[str]) -> str:
    parts = [" ".join([move["type"], *move.get("cards", [])])]
    if "color" in move:
        parts.append(f"name {COLOR_NAMES[move['color']]}")
    if move.get("target") is not None:
        parts.append(f"swap with {names[move['target']]}")
    if move.get("last"):
        parts.append("call Last")
    return ", ".join(parts)


def summary_in_words(summary: dict[str, Any], names: Sequence[str]) -> list[str]:
    seats = zip(summary["scores"], names, summary["hands"], strict=True)
    lines = [f"{score:>4}  {name}  {' '.join(hand)}".rstrip() for score, name, hand in seats]
    if summary["top"]:
        stack = f", stack of {summary['pending']}" if summary["pending"] else ""
        color = COLOR_NAMES[summary["color"]]
        lines.insert(0, f"top {summary['top']} ({color}), {summary['pile']} in the pile{stack}")
    return lines
