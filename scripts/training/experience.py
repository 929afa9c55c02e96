"""Plays one round at every table, and works out what each decision led to."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import Matrix, Network
from games.bots.rainbow.standings import describe_standings
from scripts.training.league import League, prospects
from scripts.training.learning import softmax_by_decision, starts_of
from scripts.training.simulator import Numbers, Questions, Tables

UNLIKELY = 0.002  # Rarer choices teach next to nothing, and half the time would go on them.


class Experience(NamedTuple):
    rows: Matrix  # of every likely choice of every decision
    values: Matrix  # the critic's, of each row
    sizes: Numbers  # by decision, as are the next two
    chosen: NDArray[np.integer]
    returns: Matrix
    standings: Matrix  # a row for each watched seat, before the round
    outcomes: Matrix  # that seat's prospects after it


def play_round(
    league: League,
    tables: Tables,
    policy: Network,
    critic: Network,
    standings: Network,
    trace_decay: float,
    rng: np.random.Generator,
) -> Experience:
    """A round's reward is the chance that it leaves of winning the game, so later rounds add no luck."""
    league.replace_finished(rng)
    watched, seats = league.watched()
    before = describe_standings(league.games[watched], seats)
    steps = []
    asked = tables.deal(league.games, league.players, rng)
    while len(asked.sizes):
        offered = starts_of(asked.sizes)
        asked, shares, kept = _likely(asked, policy)
        starts = starts_of(asked.sizes)
        running = np.cumsum(shares, dtype=float)
        drawn = np.searchsorted(running, running[starts] - shares[starts] + rng.random(len(starts)))
        chosen = np.clip(drawn - starts, 0, asked.sizes - 1)
        values = critic.chances(_inputs(asked.rows, critic))
        luck_of_choice = values[starts + chosen] - np.add.reduceat(shares * values, starts)
        steps.append((asked, chosen, values, values[starts + chosen], luck_of_choice))
        asked = tables.answer(kept[starts + chosen] - offered)

    outcomes = prospects(league.games[watched], seats, standings)
    ahead = np.zeros(league.players.shape, np.float32)
    ahead[watched, seats] = outcomes
    returns = []
    for asked, _, _, value, luck_of_choice in reversed(steps):
        returns.append(ahead[asked.tables, asked.seats])
        ahead[asked.tables, asked.seats] = value - luck_of_choice + trace_decay * (returns[-1] - value)
    return Experience(
        rows=np.concatenate([step[0].rows for step in steps]),
        values=np.concatenate([step[2] for step in steps]),
        sizes=np.concatenate([step[0].sizes for step in steps]),
        chosen=np.concatenate([step[1] for step in steps]),
        returns=np.concatenate(returns[::-1]),
        standings=before,
        outcomes=outcomes,
    )


def _likely(asked: Questions, policy: Network) -> tuple[Questions, Matrix, NDArray[np.integer]]:
    """The choices that the policy might make, their shares, and their places among those offered."""
    scores = policy.scores(_inputs(asked.rows, policy))
    likely = softmax_by_decision(scores, asked.sizes) > UNLIKELY
    sizes = np.add.reduceat(likely, starts_of(asked.sizes), dtype=np.int32)
    shares = softmax_by_decision(scores[likely], sizes)
    return asked._replace(sizes=sizes, rows=asked.rows[likely]), shares, np.flatnonzero(likely)


def _inputs(rows: Matrix, network: Network) -> Matrix:
    """Only the critic is wide enough to reach the hidden cards at the end of a row."""
    return rows[:, : len(network.parameters[0])]
