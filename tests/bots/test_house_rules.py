from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots.out_of_turn import interjection
from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import bouts, play_game
from games.rules.rainbow.cards import DECK, without
from games.rules.record import fold
from tests.bots.asking import move_of, moves_of, table
from tests.random_play import rule_mixes
from tests.records import ALL_ON

LEVELS = ["easy", "normal", "hard"]
MANY = "y1 y2 y3 y4 y5"


def on(*keys):
    return ALL_ON | dict.fromkeys(keys, True)


def play(seat, *cards, **more):
    return {"type": "play", "seat": seat, "cards": list(cards), **more}


def drew(card):
    return [{"type": "draw", "seat": 0}, {"type": "take", "seat": 0, "cards": [card]}]


def interjections(state, levels, times=400):
    """The share of waits in which each seat makes each kind of move, asking again after a catch or call."""
    made = Counter()
    for dice in map(Random, range(times)):
        now = state
        while found := interjection(RAINBOW, now, levels, dice):
            seat, move = found
            made[seat, move["type"]] += 1 / times
            now = RAINBOW.rules.evolve(now, move)
            if move["type"] == "play":
                break
            if now.debts:
                now = RAINBOW.rules.evolve(now, {"type": "take", "seat": now.caught, "cards": ["y8", "y9"]})
    return dict(made)


@pytest.mark.parametrize("seats", RAINBOW.seat_counts)
def test_every_level_finishes_games_under_any_rules(seats):
    chance = Random(seats)
    for rules in rule_mixes(seats, 7):
        levels = chance.sample([*RAINBOW.bots] * 2, seats)
        record, state = play_game(RAINBOW, rules | {"rounds": 1}, levels, chance)
        assert state.over
        assert fold(RAINBOW.rules, record) == state


@pytest.mark.parametrize(("level", "share"), [("easy", 0), ("normal", 0.5), ("hard", 1)])
def test_how_often_each_level_catches_calls_and_jumps(level, share):
    state = table("r5 b1", MANY, "r5 g1 g2", after=[play(0, "r5")], rules=on("jump_in", "catch"))
    for seat, kinds in ((0, ["call"]), (2, ["catch", "play"])):
        expected = {(seat, kind): share for kind in kinds if share}
        assert interjections(state, {seat: level}) == pytest.approx(expected, abs=0.07)


def test_no_seat_is_always_quickest_to_catch():
    state = table("r5 b1", MANY, "g1 g2", after=[play(0, "r5")], rules=on("catch"))
    shares = interjections(state, {1: "hard", 2: "hard"})
    assert shares == pytest.approx({(1, "catch"): 0.5, (2, "catch"): 0.5}, abs=0.07)


@pytest.mark.parametrize(
    ("rule", "card", "hands"),
    [
        pytest.param("number_finish", "r5", ["b1 b2", "g1 g2", "r5 bS"], id="it would be stranded"),
        pytest.param("seven_zero", "g7", ["b1 b2 b3 b4", MANY, "g7 g1"], id="it would lose a better hand"),
        pytest.param("teams", "r5", ["b1 b2", "g1 g2", MANY, "r5 g3 g4"], id="it is its partner's turn"),
    ],
)
def test_hard_does_not_jump_when(rule, card, hands):
    first, *others = hands
    state = table(f"{card} {first}", *others, after=[play(0, card, target=1)], rules=on("jump_in", rule))
    (seat,) = (seat for seat in range(len(hands)) if RAINBOW.rules.view(state, seat).jumps)
    assert interjections(state, {seat: "hard"}, 1) == {}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_strands_itself(level):
    rules = on("number_finish")
    assert all(move["cards"] == ["rS"] for move in moves_of(level, table("r5 rS", MANY, rules=rules), 10))
    assert all(move["cards"] == ["r5"] for move in moves_of(level, table("r5 g5 bS", MANY, rules=rules), 10))
    assert move_of(level, table("bS", MANY, after=drew("r5"), rules=rules))["type"] == "keep"


@pytest.mark.parametrize("level", RAINBOW.bots)
@pytest.mark.parametrize("hand", ["gS rS", "W W"])
def test_no_level_tries_to_finish_on_a_set_of_symbols(level, hand):
    assert len(move_of(level, table(hand, MANY, rules=on("number_finish")))["cards"]) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_skips_its_partner(level):
    state = table("rS gS b1 b2", MANY, "b9", "g1 g2 g3", rules=on("teams"))
    assert move_of(level, state)["cards"] == ["rS"]


@pytest.mark.parametrize("level", RAINBOW.bots)
def test_a_drawn_card_is_kept_when_nothing_is_left_to_take(level):
    rest = " ".join(without(DECK, ["b1", "b2", "r7", "rS"]))
    assert move_of(level, table("b1 b2", rest, after=drew("rS"), rules=on("draw_to_match")))["type"] == "keep"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_seven_takes_the_smallest_hand_but_not_from_a_partner(level):
    hands = ["r7 b1 b2 b3 b4 g5 g6", MANY, "g9", "g1 g2"]
    assert move_of(level, table(*hands, rules=on("seven_zero")))["target"] == 2
    assert move_of(level, table(*hands, rules=on("seven_zero", "teams")))["target"] == 3


@pytest.mark.parametrize(("level", "doubts"), [("easy", False), ("normal", True), ("hard", True)])
def test_a_challenge_follows_from_what_was_seen(level, doubts):
    big, four, rules = "W4 g1 g2 g3 g4 g5 g6 b1 b2 b3 b4 b5 b6", play(0, "W4", color="g"), on("challenge")
    suspicious = table(big, MANY, after=[four], rules=rules)
    assert move_of(level, suspicious)["type"] == ("challenge" if doubts else "draw")
    assert RAINBOW.on_timeout(RAINBOW.rules.view(suspicious, 1), Random(1))["type"] == "draw"
    assert move_of(level, table("W4 g1 g2", MANY, after=[four], rules=rules))["type"] == "draw"
    drew_on_red = [*drew("y9"), play(1, "r1"), four]
    state = table(big, f"r1 {MANY}", after=drew_on_red, rules=rules | {"free_draw": True})
    assert move_of(level, state)["type"] == "draw"


def test_both_partners_are_credited_with_a_win():
    for bout in islice(bouts(RAINBOW, on("teams") | {"rounds": 1}, ["easy"] * 4, Random(1)), 4):
        assert bout.shares in ([1, 0, 1, 0], [0, 1, 0, 1])
