from collections import Counter

import pytest

from tests.bots.asking import move_of, moves_of, table

OTHER = "y1 y2 y3"


@pytest.mark.parametrize("level", ["easy", "random"])
def test_plays_any_one_playable_card_and_names_any_colour(level):
    moves = moves_of(level, table("r1 r2 g7 W b1", OTHER), 400)
    played = Counter(" ".join(move["cards"]) for move in moves)
    assert played.keys() == {"r1", "r2", "g7", "W"}
    assert min(played.values()) > 70
    assert {move["color"] for move in moves if "color" in move} == set("rygb")


@pytest.mark.parametrize(
    ("level", "low", "high"),
    [("easy", 0.45, 0.55), ("normal", 0.07, 0.13), ("random", 0, 0), ("careful", 0, 0)],
)
def test_how_often_last_is_forgotten(level, low, high):
    moves = moves_of(level, table("r1 b2", OTHER), 1000)
    assert low <= sum("last" not in move for move in moves) / len(moves) <= high


@pytest.mark.parametrize(
    ("hand", "cards", "color"),
    [
        pytest.param("r9 g7 g1 g2", "g7", None, id="builds toward its longest colour"),
        pytest.param("r1 r9 rS b2", "rS", None, id="highest points first"),
        pytest.param("r5 g5 b5 g1 g2", "r5 b5 g5", None, id="sheds a whole set"),
        pytest.param("r0 W W4 b1 b2", "r0", None, id="saves wilds"),
        pytest.param("W g1 b2 b3", "W", "b", id="names its longest colour"),
    ],
)
def test_normal(hand, cards, color):
    move = move_of("normal", table(hand, OTHER))
    assert (move["cards"], move.get("color")) == (cards.split(), color)


@pytest.mark.parametrize(
    ("hand", "cards", "color"),
    [
        pytest.param("W W", "W W", "r", id="goes out on a set of wilds"),
        pytest.param("W W g1 b2 b3", "W", "b", id="otherwise plays wilds singly"),
        pytest.param("W4 r0 b2", "r0", None, id="no wild"),
        pytest.param("rS r9 r1 g1", "r1 g1", None, id="more cards"),
        pytest.param("r5 g5 b5 g1 g2", "r5 b5 g5", None, id="ends a set on its longest colour"),
        pytest.param("rS g7 g1 g2", "g7", None, id="longest colour before points"),
        pytest.param("r1 r9 b2", "r9", None, id="more points"),
    ],
)
def test_careful(hand, cards, color):
    move = move_of("careful", table(hand, OTHER))
    assert (move["cards"], move.get("color")) == (cards.split(), color)


@pytest.mark.parametrize("level", ["random", "careful"])
def test_a_yardstick_always_answers_a_stack(level):
    state = table("rD y1 y2 y3", "W4 r1 r2", after=[{"type": "play", "seat": 0, "cards": ["rD"]}])
    assert all(move["cards"] == ["W4"] for move in moves_of(level, state, 20))


@pytest.mark.parametrize("level", ["random", "careful"])
def test_a_yardstick_always_plays_a_playable_drawn_card(level):
    drew = [{"type": "draw", "seat": 0}, {"type": "take", "seat": 0, "cards": ["W"]}]
    assert all(move["cards"] == ["W"] for move in moves_of(level, table("b1 b2", OTHER, after=drew), 20))
