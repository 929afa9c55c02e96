import json
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from games.bots.rainbow.question import question
from games.bots.self_play import play_game
from games.catalog import MAIN_GAME
from games.rules.protocol import RuleError
from games.rules.record import states
from tests.records import position, rainbow_record, state_of

RULES = MAIN_GAME.rules
EVERY_RULE = dict.fromkeys(MAIN_GAME.optional_rules, True) | {"rounds": 1}


def any_move(in_turn):
    def bot(view, dice):
        asked = question(view, in_turn)
        move = asked and dice.choice(asked["moves"])
        return None if move == {"type": "pass"} else move

    return bot


@pytest.mark.parametrize("seats", [2, 3, 4, 10])
def test_every_listed_move_is_legal_and_the_view_is_plain_json(seats):
    game = replace(MAIN_GAME, bots={"any": any_move(True)}, interjections={"any": any_move(False)})
    options = EVERY_RULE | {"teams": seats > 3, "draw_to_match": seats == 3}
    record, _ = play_game(game, options, ["any"] * seats, Random(seats), patience=100)
    checked = 0
    for state in states(RULES, record):
        for seat in range(seats if state.accepts_moves else 0):
            in_turn, otherwise = (question(RULES.view(state, seat), kind) for kind in (True, False))
            assert bool(in_turn) == (seat == state.turn)
            for asked in filter(None, (in_turn, otherwise)):
                assert json.loads(json.dumps(asked)) == asked
                for move in asked["moves"][: None if asked["my_turn"] else -1]:
                    RULES.evolve(state, move | {"seat": seat})
                    checked += 1
    assert checked > 50


def test_no_legal_play_is_missing_but_for_orders_that_come_to_the_same():
    state = state_of(rainbow_record(position("r5 r5 g5 b5 y9", "b1 b2")))
    legal = set()
    for size in range(1, 6):
        for cards in permutations(state.hands[0], size):
            try:
                RULES.evolve(state, {"type": "play", "seat": 0, "cards": list(cards)})
            except RuleError:
                continue
            legal.add((*sorted(cards), cards[-1]))
    moves = question(RULES.view(state, 0), True)["moves"]
    assert sorted((*sorted(move["cards"]), move["cards"][-1]) for move in moves) == sorted(legal)


def test_the_view_does_not_depend_on_other_hands():
    views = [RULES.view(state_of(rainbow_record(position("r1 W", other))), 0) for other in ("b1 b2", "W4 rD")]
    assert question(views[0], True) == question(views[1], True)
