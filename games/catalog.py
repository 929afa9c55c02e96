"""The games on offer. Everything else finds a game's rules and CPUs here, by its slug."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import asdict

from games.bots.multimatch.odds import odds
from games.bots.multimatch.player import stand_in
from games.bots.rainbow import hard, simple
from games.rules import fields, multimatch, rainbow
from games.rules.multimatch.state import State as MultiMatchState
from games.rules.protocol import Event, Illegal, RuleError, Rules
from games.rules.rainbow.state import State as RainbowState
from games.rules.record import BadRecord, Record

Bot = Callable[[Any, Random], Event]

LEVELS = ("easy", "normal", "hard")


@dataclass(frozen=True)
class Game:
    slug: str
    rules: Rules[Any, Any]
    seat_counts: range
    bots: Mapping[str, Bot]
    on_timeout: Bot
    advise: Callable[[Any, str, Random], dict[str, Any]]
    hint: Bot | None = None
    # Whether seats against CPUs are drawn by lot. If not, the person takes seat 0.
    shuffles_seats: bool = True


def _advise_move(state: RainbowState, level: str, chance: Random) -> Event:
    if state.turn is None or state.debts:
        raise Illegal("Nobody has a move to make in this position.")
    return RAINBOW.bots[level](RAINBOW.rules.view(state, state.turn), chance)


def _advise_odds(state: MultiMatchState, level: str, chance: Random) -> dict[str, Any]:
    if not state.running:
        raise Illegal("There are odds only inside a round.")
    return asdict(odds(state.boxes))


RAINBOW: Game = Game(
    slug="rainbow",
    rules=rainbow.Rainbow(),
    seat_counts=range(2, 5),
    bots={
        "easy": simple.easy,
        "normal": simple.normal,
        "hard": hard.hard,
        "random": simple.random_yardstick,
        "careful": simple.careful_yardstick,
    },
    on_timeout=simple.attentive,
    advise=_advise_move,
    hint=hard.hard,
)
MULTI_MATCH = Game(
    slug="multi-match",
    rules=multimatch.MultiMatch(),
    seat_counts=range(2, 3),
    bots=dict.fromkeys(LEVELS, stand_in),
    on_timeout=stand_in,
    advise=_advise_odds,
    shuffles_seats=False,
)
GAMES = {game.slug: game for game in (RAINBOW, MULTI_MATCH)}


def game_of(record: Record) -> Game:
    try:
        return GAMES[fields.one_of({"game": record.game}, "game", GAMES)]
    except RuleError as error:
        raise BadRecord(error) from None
