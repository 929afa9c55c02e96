"""Training's simulator must play by the real rules, and describe positions as Hard is later shown them."""

import ctypes

import numpy as np
import pytest

from games.bots.rainbow.choices import Choice, candidates, goes_out
from games.bots.rainbow.entry import RAINBOW
from games.bots.rainbow.features import describe
from games.bots.rainbow.hard import shortlist
from games.bots.rainbow.standings import RULES, STANDING
from games.rules.rainbow.cards import COLORS, ORDER, WILDS, in_order
from scripts.harness import tools
from scripts.training.league import is_over
from scripts.training.simulator import LEARNER, Tables, library
from tests.needs import need
from tests.random_play import rule_mixes

CARDS = list(ORDER)
KINDS = ["play", "draw", "keep", "challenge", "catch", "call", "wait", "take", "deal"]


@pytest.fixture(autouse=True)
def compiler():
    need(tools.find_compiler(), tools.NO_COMPILER)


def events_in(log):
    """Empties the log."""
    numbers, log[0] = log[1 : 1 + log[0]].tolist(), 0
    while numbers:
        kind, seat, color, last, target, count, *numbers = numbers
        cards, numbers = [CARDS[card] for card in numbers[:count]], numbers[count:]
        if KINDS[kind] == "deal":
            yield {
                "type": "deal",
                "hands": [cards[at : at + 7] for at in range(0, count - 1, 7)],
                "top": cards[-1],
            }
        else:
            named = COLORS[color] if cards and cards[0] in WILDS else None
            yield {
                "type": KINDS[kind],
                "seat": seat,
                "cards": cards,
                "color": named,
                "last": bool(last),
                "target": target,
            }


def choices_asked(tables, count):
    library().asked_at.restype = ctypes.POINTER(ctypes.c_int)
    found = library().asked_at(ctypes.c_void_p(tables.memory.ctypes.data), 0)
    for kind, rank, size, color, *of in np.ctypeslib.as_array(found, (count, 9)).tolist():
        cards = [
            CARDS[39 + rank if suit == 4 else 13 * suit + rank] for suit in range(5) for _ in range(of[suit])
        ]
        yield Choice(KINDS[kind], in_order(cards), COLORS[color] if size else "")


def unordered(choices):
    return sorted(choice._replace(cards=in_order(choice.cards)) for choice in choices)


@pytest.mark.parametrize("everything", [False, True], ids=["moves", "chances"])
@pytest.mark.parametrize("seats", [2, 3, 4, 6, 10])
def test_the_simulator_agrees_with_the_rules_and_the_features(seats, everything):
    rules, rng, log = RAINBOW.rules, np.random.default_rng(seats), np.zeros(100_000, np.int32)
    tables, compared = Tables(1, everything), 0
    for index, mix in enumerate(rule_mixes(seats, 7)):
        rounds, target = (0, 150) if index % 2 else (2, 0)
        state = rules.initial(mix | {"rounds": rounds or None, "target": target or None}, seats)
        game = np.array([(seats, [mix.get(key, 0) for key in RULES], rounds, target, 0, 0)], STANDING)
        players = rng.permutation(np.arange(seats, dtype=np.int32) % 3)
        players = np.pad(players, (0, 10 - seats))
        while not state.over:
            asked = tables.deal(game, players, rng, log)
            while True:
                for event in events_in(log):
                    state = rules.evolve(state, event)
                if not len(asked.sizes):
                    break
                view, choices = (
                    rules.view(state, int(asked.seats[0])),
                    list(choices_asked(tables, asked.sizes[0])),
                )
                if len(choices) > 1:
                    assert players[view.seat] == LEARNER
                    assert unordered(choices) == unordered(shortlist(view))
                elif choices[0].cards and not goes_out(view, choices[0]):
                    assert choices[0] in unordered(candidates(view))
                # The last card of a set is the one whose colour is in force.
                choices = [
                    c._replace(cards=tuple(sorted(c.cards, key=lambda card: card[0] == c.color)))
                    for c in choices
                ]
                expected = np.array(describe(view, choices), dtype=float)
                assert np.argwhere(abs(asked.rows[:, : expected.shape[1]] - expected) > 1e-4).tolist() == []
                compared += 1
                asked = tables.answer(rng.integers(asked.sizes))
            assert (state.turn, state.scores) == (None, tuple(game["scores"][0, :seats]))
            assert state.over == is_over(game)[0]
    assert compared > 50
