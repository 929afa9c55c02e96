"""Which of two sides wins a round, and for how much."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
BOXES_A_SIDE = 4

# Weakest first.
COMBINATIONS = ("more_matches", "loose_straight", "strict_straight", "four_matches", "perfect_round")
POINTS = {"loose_straight": 5, "strict_straight": 10, "four_matches": 20, "perfect_round": 30}


class Box(NamedTuple):
    """Both colours are places in COLORS."""

    background: int
    word: int

    @property
    def is_match(self) -> bool:
        return self.background == self.word


Side = tuple[Box, ...]


class Strength(NamedTuple):
    """Compares like the rules do. Each field is named for how it decides a round."""

    combination: int
    matches: int
    tiebreaker: tuple[int, ...]
    double_tiebreaker: tuple[int, ...]


class Verdict(Struct, frozen=True):
    combination: str
    decided_by: str
    winner: int | None
    points: int  # before any bet


def combination(side: Side) -> str:
    backgrounds, words = {box.background for box in side}, {box.word for box in side}
    if len(backgrounds | words) == 1:
        return "perfect_round"
    if matches(side) == BOXES_A_SIDE:
        return "four_matches"
    if len(backgrounds) == 1 or len(words) == 1:
        return "strict_straight"
    if any(all(color in box for box in side) for color in side[0]):
        return "loose_straight"
    return "more_matches"


def matches(side: Side) -> int:
    return sum(box.is_match for box in side)


def color_counts(side: Side) -> list[tuple[int, int]]:
    """(colour, count), commonest first."""
    return Counter(color for box in side for color in box).most_common()


def strength(side: Side) -> Strength:
    level = COMBINATIONS.index(combination(side))
    return Strength(
        combination=level,
        matches=0 if level else matches(side),
        tiebreaker=tuple(count for _, count in color_counts(side)),
        double_tiebreaker=tuple(-color for box in reversed(side) for color in box),
    )


def judge(sides: tuple[Side, Side]) -> Verdict:
    first, second = strength(sides[0]), strength(sides[1])
    if first == second:
        return Verdict(COMBINATIONS[first.combination], "tie", None, 0)
    winner = int(second > first)
    best = max(first, second)
    name = COMBINATIONS[best.combination]
    decided_by = next(field for field, a, b in zip(Strength._fields, first, second, strict=True) if a != b)
    return Verdict(name, decided_by, winner, POINTS.get(name, max(best.matches, 1)))
