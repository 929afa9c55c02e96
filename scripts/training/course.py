"""A course trains the networks for one size of table: first Hard's moves, and then the coach's chances."""

import time
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.choices import WAIT
from games.bots.rainbow.entry import RAINBOW
from games.bots.rainbow.features import describe
from games.bots.rainbow.network import Job, Network, weights_file
from games.bots.rainbow.standings import STANDING, describe_standings
from scripts.training.experience import Experience, play_round
from scripts.training.league import League
from scripts.training.learning import Learner, starts_of
from scripts.training.simulator import Tables

START = Path(__file__).parent / "start"
HIDDEN, STANDINGS_HIDDEN = (128, 64), (64, 32)
TABLES, MINIBATCH, CHECKPOINT_EVERY = 1024, 1024, 50
CRITIC_FIRST = 100  # batches, before it is believed
TRACE_DECAY = {"moves": 0.6, "chances": 0.85}
MOVES_RATE, CHANCES_RATE = 5e-4, 1e-3
CURIOSITY = (0.0005, 0.004)  # the reward for keeping an open mind, at the end and at the start


class Plan(NamedTuple):
    """Each stage's batches, of one round at every table."""

    seats: int
    moves: int
    chances: int
    cooling: int  # the last batches of `moves`, over which its steps shrink


PLANS = {
    "two": Plan(2, moves=4600, chances=250, cooling=3200),
    "more": Plan(4, moves=12000, chances=250, cooling=9000),
}


class Course:
    def __init__(self, name: str, plan: Plan, checkpoints: Path, out: Path) -> None:
        self.name, self.plan, self.out = name, plan, out
        self.checkpoint = checkpoints / f"{name}.npz"
        self.leagues = {stage: League(TABLES, plan.seats == 2, stage == "chances") for stage in TRACE_DECAY}
        self.tables = {stage: Tables(TABLES, stage == "chances") for stage in TRACE_DECAY}
        self.done, self.seconds = np.zeros((), int), np.zeros(())

        rng, (seen, with_hidden) = np.random.default_rng(plan.seats), _widths(plan.seats)
        self.policy, self.judge = Learner((seen, *HIDDEN), rng), Learner((seen, *HIDDEN), rng)
        self.critic = Learner((with_hidden, *HIDDEN), rng)
        sample = League(1, plan.seats == 2, fair=True)
        sample.replace_finished(rng)
        self.standings = Learner(
            (describe_standings(sample.games, np.zeros(1, int)).size, *STANDINGS_HIDDEN), rng
        )
        self.policy.grow_from(Network.load(START / f"{name}.npz"), loudness=0.6)
        if self.checkpoint.exists():
            with np.load(self.checkpoint, allow_pickle=False) as stored:
                for array, key in zip(self._arrays(), stored.files, strict=True):
                    array[...] = stored[key]

    def run(self) -> None:
        total = self.plan.moves + self.plan.chances
        while self.done < total:
            self.step()
            if self.done % CHECKPOINT_EVERY == 0 or self.done == total:
                self.save()
                print(f"{self.name}: batch {self.done} of {total}, {self.seconds:.0f} s of CPU", flush=True)
        made: dict[Job, Network] = {"moves": self.policy, "chances": self.judge, "standings": self.standings}
        for job, network in made.items():
            network.save(self.out / weights_file(self.plan.seats, job).name)

    def step(self) -> None:
        """Each batch has its own seed, so a resumed course goes just as an unbroken one."""
        began, done, plan = time.process_time(), int(self.done), self.plan
        rng = np.random.default_rng([plan.seats, done])
        if done < plan.moves:
            left = min((plan.moves - done) / plan.cooling, 1)
            played = self._play("moves", self.critic, rng)
            self._learn(played, self.critic, left, rng, moves_too=done >= min(CRITIC_FIRST, plan.moves // 2))
        else:
            if done == plan.moves:
                seen = len(self.judge.parameters[0])
                first, *rest = self.critic.parameters
                self.judge.grow_from(Network([first[:seen], *rest]), loudness=1)
            left = 1 - (done - plan.moves) / plan.chances
            self._learn(self._play("chances", self.judge, rng), self.judge, left, rng, moves_too=False)
        self.done += 1
        self.seconds += time.process_time() - began

    def save(self) -> None:
        unfinished = self.checkpoint.with_suffix(".new.npz")
        np.savez(unfinished, *self._arrays())
        unfinished.replace(self.checkpoint)

    def _play(self, stage: str, critic: Network, rng: np.random.Generator) -> Experience:
        league, tables = self.leagues[stage], self.tables[stage]
        return play_round(league, tables, self.policy, critic, self.standings, TRACE_DECAY[stage], rng)

    def _learn(
        self, played: Experience, critic: Learner, left: float, rng: np.random.Generator, moves_too: bool
    ) -> None:
        """`left` falls from 1 to 0 over a stage, taking the learning rates and the curiosity with it."""
        pace, starts = 0.02 + left, starts_of(played.sizes)
        curiosity = float(np.interp(left, (0, 1), CURIOSITY))
        for part in np.array_split(rng.permutation(len(played.outcomes)), 4):
            self.standings.learn_chances(
                played.standings[part], played.outcomes[part], 2 * CHANCES_RATE * pace
            )
        for part in np.array_split(rng.permutation(len(starts)), max(len(starts) // MINIBATCH, 1)):
            made = played.rows[starts[part] + played.chosen[part], : len(critic.parameters[0])]
            critic.learn_chances(made, played.returns[part], CHANCES_RATE * pace)
            part = part[played.sizes[part] > 1]
            if moves_too and len(part):
                sizes, chosen, returns = played.sizes[part], played.chosen[part], played.returns[part]
                every = np.repeat(starts[part] - starts_of(sizes), sizes) + np.arange(sizes.sum())
                rows, values = played.rows[every, : len(self.policy.parameters[0])], played.values[every]
                self.policy.learn_moves(rows, values, sizes, chosen, returns, MOVES_RATE * pace, curiosity)

    def _arrays(self) -> list[NDArray[Any]]:
        learners = (self.policy, self.critic, self.judge, self.standings)
        return [
            self.done,
            self.seconds,
            *(array for learner in learners for array in learner.arrays),
            *(array for league in self.leagues.values() for array in (league.games, league.players)),
        ]


def _widths(seats: int) -> tuple[int, int]:
    """Of a row as a seat sees it, and as the critic does."""
    rules, game = RAINBOW.rules, np.zeros(1, STANDING)
    state = rules.initial({}, seats)
    state = rules.evolve(state, rules.advance(state, Random(1))[0])
    game["seats"], game["rounds"] = seats, 1
    asked = Tables(1, everything=True).deal(game, np.zeros((1, 10), np.int32), np.random.default_rng(1))
    return len(describe(rules.view(state, 0), [WAIT])[0]), asked.rows.shape[1]
