import re
from random import Random

from games.bots.multimatch.entry import MULTI_MATCH
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.bots.self_play import play_game
from tests.cli.record_commands import ILLEGAL, OPENING, run, run_json, saved

GAME = play_game(RAINBOW, RANKED, ["hard", "easy"], Random(1))[0].as_json()


def test_each_record_gets_a_grade_or_null_for_each_seat_or_an_error(capsys, tmp_path):
    race = play_game(MULTI_MATCH, {"duel": False}, ["easy", "easy"], Random(1))[0].as_json()
    status, (graded, short, illegal, other) = run_json(
        capsys, "review", saved(tmp_path, GAME, OPENING, ILLEGAL, race)
    )
    assert status == 1
    assert 100 >= graded["grades"][0] > graded["grades"][1] >= 0
    assert (short["grades"], short["why_not"]) == ([None, None], ["few", "few"])
    assert (illegal["event"], other["grades"]) == (1, [None, None])


def test_in_words_it_adds_the_moments(capsys, tmp_path):
    named = GAME | {"players": [{"name": "Ann\x1b[2J"}, {"name": "Bob"}]}
    status, lines = run(capsys, "review", saved(tmp_path, named, OPENING))
    text = "\n".join(lines)
    assert status == 0
    assert "\x1b" not in text
    assert re.search(r"Bob: grade \d+\n +Round \d, event \d+, holding .*\n +Better: .* Cost: ", text)
    assert "too few real choices" in text
