"""A Party, as the record commands tell it. Odds are those of side 0."""

from collections.abc import Sequence
from typing import Any

from games.bots.multimatch.commentary import advice_in_words, advise, question

__all__ = ["advice_in_words", "advise", "question", "summary_in_words"]


def summary_in_words(summary: dict[str, Any], names: Sequence[str]) -> list[str]:
    lines = [f"{score:>4}  {name}".rstrip() for score, name in zip(summary["scores"], names, strict=True)]
    if last := summary["last_round"]:
        winner = "neither side" if last["winner"] is None else f"side {last['winner']}"
        reason = f"{last['combination']}, by {last['decided_by']}".replace("_", " ")
        lines.insert(0, f"last round: {last['points']} for {winner} ({reason})")
    return lines
