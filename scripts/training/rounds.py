"""Plays many rounds at once, so that the networks score their decisions in batches."""

from collections.abc import Generator
from random import Random

import numpy as np

from games.bots.rainbow import simple
from games.bots.rainbow.choices import as_move
from games.bots.rainbow.features import Row, describe
from games.bots.rainbow.hard import shortlist
from games.bots.rainbow.network import Network
from games.rules.rainbow import Rainbow, taking
from scripts.training.learning import Decision, softmax_by_decision

RULES = Rainbow()
TRACE_DECAY = 0.75
# None is the learner itself.
OPPONENTS = (simple.careful_yardstick, simple.normal, None)
OPPONENT_SHARES = (0.75, 0.1, 0.15)

Round = Generator[list[Row], Decision, list[Decision]]


def one_round(seats: int, rules_on: float, chance: Random) -> Round:
    """Yields the features of each real decision, is sent the choice, and returns them all with returns."""
    mixed = chance.random() < 0.2
    all_on = chance.random() < rules_on
    options = {rule: chance.random() < 0.5 if mixed else all_on for rule in ("stacking", "multi_play")}
    state = RULES.initial(options | {"last_call": all_on}, seats)
    state = RULES.evolve(state, RULES.advance(state, chance)[0])
    players = chance.choices(OPPONENTS, OPPONENT_SHARES, k=seats)
    players[chance.randrange(seats)] = None
    made: list[list[Decision]] = [[] for _ in players]
    while (seat := state.turn) is not None:
        view = RULES.view(state, seat)
        if not view.leads:
            move = {"type": "draw", "seat": seat}
        elif player := players[seat]:
            move = player(view, chance)
        elif len(choices := shortlist(view)) == 1:
            move = as_move(view, choices[0])
        else:
            made[seat].append((yield describe(view, choices)))
            move = as_move(view, choices[made[seat][-1].chosen])
        state = RULES.evolve(state, move)
        while state.debts:
            state = taking.take(state, taking.random_take(state, chance))
    for seat, decisions in enumerate(made):
        target = float(seat == state.round_winner)
        for decision in reversed(decisions):
            decision.target = target
            target = decision.value + TRACE_DECAY * (target - decision.chosen_value)
    return [decision for decisions in made for decision in decisions]


def play_out(rounds: list[Round], policy: Network, critic: Network, chance: Random) -> list[Decision]:
    finished: list[Decision] = []
    replies: list[tuple[Round, Decision | None]] = [(game, None) for game in rounds]
    while True:
        asking = []
        for game, reply in replies:
            try:
                asking.append((game, game.send(reply) if reply else next(game)))
            except StopIteration as ended:
                finished += ended.value
        if not asking:
            return finished
        rows = np.array([row for _, asked in asking for row in asked], dtype=np.float32)
        sizes = np.array([len(asked) for _, asked in asking])
        shares = softmax_by_decision(policy.scores(rows), sizes).tolist()
        values = critic.scores(rows).tolist()
        replies, start = [], 0
        for game, asked in asking:
            span = slice(start, start := start + len(asked))
            chosen = chance.choices(range(len(asked)), shares[span])[0]
            value = sum(share * worth for share, worth in zip(shares[span], values[span], strict=True))
            decision = Decision(rows[span], chosen, shares[span][chosen], value, values[span][chosen])
            replies.append((game, decision))
