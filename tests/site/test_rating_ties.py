"""openskill's minor versions rate ties differently, and stored ratings must verify. These are 6.2's."""

import pytest

from games.models import Result
from games.stats import ratings


@pytest.mark.parametrize(
    ("places", "changes"), [([1, 2, 2, 4], [112, -12, -12, -87]), ([1, 2, 2, 2], [112, -37, -37, -37])]
)
def test_new_players_who_tie_move_alike(places, changes):
    rows = [Result(user_id=number, place=place) for number, place in enumerate(places, 1)]
    ratings.rate(rows, {})
    assert [row.rating_change for row in rows] == changes


def test_a_tie_between_unequal_players():
    rows = [Result(user_id=1, place=1), Result(user_id=None, place=2), Result(user_id=2, place=2)]
    ratings.rate(rows, {2: ratings.Skill(mu=30, sigma=5, games=9)})
    assert [rows[0].rating_change, rows[2].rating_change] == [164, -44]
