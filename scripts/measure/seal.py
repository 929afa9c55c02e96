"""What the seal adds to an average move, deals and boxes included. A move makes no more queries for it."""

import json
from collections.abc import Callable
from random import Random, SystemRandom
from time import thread_time
from typing import Any

from games.bots.game import Game, Options
from games.bots.self_play import play_game
from games.catalog import GAMES, MAIN_GAME
from games.rules import record
from games.rules.protocol import Chance, Submission
from games.rules.seal import new_seal

GAMES_PLAYED, REPEATS = 20, 5
Step = Callable[[Chance], object]


def compare(game: Game, options: Options, seats: int) -> dict[str, float]:
    """Both generators answer the same moves in the same positions."""
    steps, moves = list[Step](), 0
    for number in range(GAMES_PLAYED):
        played = play_game(game, options, ["normal"] * seats, Random(number))[0]
        for state, event in zip(record.states(game.rules, played), played.events, strict=False):
            if event["type"] in ("deal", "box", "settle"):
                steps.append(_advance(game, state))
            elif event["type"] != "take":
                steps.append(_move(game, state, event))
                moves += 1
    sealed, plain = (
        min(_milliseconds(steps, chance) for _ in range(REPEATS)) / moves
        for chance in (new_seal(), SystemRandom())
    )
    return {
        "sealed_ms": round(sealed, 4),
        "unsealed_ms": round(plain, 4),
        "added_ms": round(sealed - plain, 4),
    }


def _advance(game: Game, state: Any) -> Step:
    return lambda chance: game.rules.advance(state, chance)


def _move(game: Game, state: Any, event: dict[str, Any]) -> Step:
    waiting = game.rules.waiting(state)
    assert waiting
    submission = Submission(event, waiting.prompt_for(event["seat"]))
    return lambda chance: game.rules.decide(state, event["seat"], submission, chance)


def _milliseconds(steps: list[Step], chance: Chance) -> float:
    started = thread_time()
    for step in steps:
        step(chance)
    return (thread_time() - started) * 1000


def main() -> None:
    usual = dict(MAIN_GAME.random_match or {})
    figures = {
        "four seats": compare(MAIN_GAME, usual, 4),
        "ten seats, Draw Until It Fits": compare(MAIN_GAME, usual | {"draw_to_match": True}, 10),
        "Multi-Match": compare(GAMES["multi-match"], {}, 2),
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
