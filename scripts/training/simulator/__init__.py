"""Rainbow in C, for training only: the real rules are a hundred times too slow. It needs a C compiler."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.rainbow.network import Matrix
from scripts.harness.tools import find_compiler

LEARNER, CAREFUL, NORMAL = range(3)
MOST_CHOICES, MOST_FEATURES = 256, 340

Numbers = NDArray[np.int32]


class Questions(NamedTuple):
    """Decisions, one a table at most. `rows` holds each one's choices in turn, until the next answer."""

    tables: Numbers
    seats: Numbers
    sizes: Numbers
    rows: Matrix


@cache
def library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("tables.c"), Path(folder) / "tables.so"
        subprocess.run(
            [*(find_compiler() or ["cc"]), "-O3", "-shared", "-fPIC", "-o", built, source, "-lm"], check=True
        )
        return ctypes.CDLL(str(built))


class Tables:
    """With `everything`, every move is a question, and so are some positions between moves."""

    def __init__(self, count: int, everything: bool = False) -> None:
        self.count, self.everything = count, everything
        self.memory = np.zeros((count, library().table_size()), np.uint8)
        self.rows = np.empty(count * MOST_CHOICES * MOST_FEATURES, np.float32)
        self.questions = np.zeros((count, 3), np.int32)

    def deal(
        self, games: NDArray[np.void], players: Numbers, rng: np.random.Generator, log: Numbers | None = None
    ) -> Questions:
        """Begins a round of each game. Its points are added to `games` when it ends."""
        seeds = rng.integers(2**64, size=self.count, dtype=np.uint64)
        library().deal_all(_at(self.memory), self.count, _at(games), _at(players), _at(seeds), _at(log))
        self.questions[:, 0] = range(self.count)
        return self._ask(self.count, None)

    def answer(self, choices: NDArray[np.integer]) -> Questions:
        return self._ask(len(choices), choices.astype(np.int32))

    def _ask(self, count: int, answers: Numbers | None) -> Questions:
        width = np.zeros(1, np.int32)
        count = library().ask(
            _at(self.memory),
            self.everything,
            _at(self.questions),
            count,
            _at(answers),
            _at(self.rows),
            _at(width),
        )
        tables, seats, sizes = self.questions[:count].T.copy()
        rows = self.rows[: sizes.sum() * width[0]].reshape(sizes.sum(), width[0])
        return Questions(tables, seats, sizes, rows)


def _at(array: NDArray[Any] | None) -> ctypes.c_void_p:
    return ctypes.c_void_p(None if array is None else array.ctypes.data)
