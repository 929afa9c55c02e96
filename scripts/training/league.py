"""The games that training plays: their rules, lengths and players, carried on from round to round."""

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import Matrix, Network
from games.bots.rainbow.standings import RULES, STANDING, describe_standings
from games.rules.rainbow import MOST_SEATS
from scripts.training.simulator import CAREFUL, LEARNER, NORMAL

USUAL = ("stacking", "multi_play", "last_call")
CLASSIC = ("last_call", "catch", "challenge", "free_draw")
PARTY = (*USUAL, "jump_in", "seven_zero", "catch")
# In a mix, the chance of each rule.
MIXED = dict.fromkeys(RULES, 0.25) | dict.fromkeys(USUAL, 0.55) | {"draw_to_match": 0.15}
TEAMS = 0.12  # of the tables that could have them
BIG_TABLES = {3: 0.11, 4: 0.7, 5: 0.04, 6: 0.1, 7: 0.01, 8: 0.015, 9: 0.005, 10: 0.02}


class League:
    """In a `fair` one no seat is special, and rules and lengths are more evenly spread."""

    def __init__(self, count: int, two_players: bool, fair: bool) -> None:
        self.two_players, self.fair = two_players, fair
        self.games = np.zeros(count, STANDING)
        self.players = np.zeros((count, MOST_SEATS), np.int32)

    def replace_finished(self, rng: np.random.Generator) -> None:
        finished = is_over(self.games)
        games = np.zeros(count := int(finished.sum()), STANDING)
        games["seats"] = 2 if self.two_players else rng.choice([*BIG_TABLES], count, p=[*BIG_TABLES.values()])
        presets = np.array([[key in preset for key in RULES] for preset in (USUAL, CLASSIC, PARTY, ())])
        odds = np.vstack([presets, [MIXED[key] for key in RULES]])
        shares = (0.4, 0.12, 0.14, 0.04, 0.3) if self.fair else (0.72, 0.04, 0.1, 0.06, 0.08)
        games["rules"] = rng.random((count, len(RULES))) < rng.choice(odds, count, p=shares)
        can_pair = (games["seats"] > 2) & (games["seats"] % 2 == 0)
        games["rules"][:, RULES.index("teams")] = can_pair & (rng.random(count) < TEAMS * (1 + self.fair))
        length = rng.choice(4, count, p=(0.55, 0.25, 0.1, 0.1) if self.fair else (0.77, 0.15, 0.04, 0.04))
        games["rounds"] = np.choose(length, [3, 1, rng.integers(2, 11, count), 0])
        games["target"] = np.where(games["rounds"], 0, 50 * 20 ** rng.random(count))
        self.games[finished], self.players[finished] = games, self._players(games, rng)

    def _players(self, games: NDArray[np.void], rng: np.random.Generator) -> NDArray[np.integer]:
        count = len(games)
        if self.fair:
            mixed = rng.choice([LEARNER, NORMAL, CAREFUL], (count, MOST_SEATS), p=(0.45, 0.45, 0.1))
            return np.choose(rng.choice(3, (count, 1), p=(0.25, 0.25, 0.5)), [LEARNER, NORMAL, mixed])
        players = rng.choice([LEARNER, NORMAL, CAREFUL], (count, MOST_SEATS), p=(0.25, 0.2, 0.55))
        players[np.arange(count), rng.integers(games["seats"])] = LEARNER
        return players

    def watched(self) -> tuple[NDArray[np.integer], ...]:
        """The tables and seats that are learned from."""
        seated = np.arange(MOST_SEATS) < self.games["seats"][:, None]
        return np.nonzero(seated & (self.fair | (self.players == LEARNER)))


def is_over(games: NDArray[np.void]) -> NDArray[np.bool]:
    reached = games["scores"].max(axis=1) >= games["target"]
    over: NDArray[np.bool] = np.where(games["target"], reached, games["round"] == games["rounds"])
    return over


def prospects(games: NDArray[np.void], seats: NDArray[np.integer], standings: Network) -> Matrix:
    """Each seat's share of the win if its game is over, and otherwise its chance."""
    leading = games["scores"] == games["scores"].max(axis=1, keepdims=True)
    leading &= np.arange(MOST_SEATS) < games["seats"][:, None]
    side = 1 + games["rules"][:, RULES.index("teams")]
    share = leading[np.arange(len(games)), seats] * side / leading.sum(axis=1)
    return np.where(is_over(games), share, standings.chances(describe_standings(games, seats))).astype("f")
