import json
import re

import pytest

from tests.cli.record_commands import run, run_json

ROW = re.compile(r"(\w+) +([\d.]+)%  \(([\d.]+)% to ([\d.]+)%\)")


def test_prints_each_share_with_its_interval_and_repeats_with_a_seed(capsys):
    arguments = ["arena", "careful", "random", "easy", "--games", 10, "--seed", 1]
    status, (heading, *lines) = run(capsys, *arguments)
    rows = [ROW.fullmatch(line).groups() for line in lines]
    assert (status, heading) == (0, "10 games. Share of wins, with a 95% interval:")
    assert [row[0] for row in rows] == ["careful", "random", "easy"]
    assert sum(float(row[1]) for row in rows) == pytest.approx(100)
    assert all(float(low) <= float(share) <= float(high) for _, share, low, high in rows)
    assert run(capsys, *arguments)[1] == [heading, *lines]


def test_records_follow_the_options_rotate_the_seats_and_replay(capsys, tmp_path):
    path, levels = tmp_path / "games.jsonl", ["easy", "normal", "hard"]
    run(
        capsys, "arena", *levels, "--games", 3, "--rounds", 2, "--no-stacking", "--seed", 1, "--records", path
    )
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert records[0]["rules"] == {"stacking": False, "multi_play": True, "last_call": True, "rounds": 2}
    for seat in range(3):
        assert sorted(record["players"][seat]["cpu"] for record in records) == sorted(levels)
    status, summaries = run_json(capsys, "replay", path)
    assert (status, [(summary["over"], summary["round"]) for summary in summaries]) == (0, [(True, 2)] * 3)


def test_ten_levels_play_house_rules_and_partners_share_their_wins(capsys, tmp_path):
    path, rules = tmp_path / "games.jsonl", ["--rule", "teams", "--rule", " Jump-In"]
    _, lines = run(capsys, "arena", *["normal", "easy"] * 5, *rules, "--games", 4, "--records", path)
    shares = [float(ROW.fullmatch(line)[2]) for line in lines[2:]]
    assert (shares[:5], sum(shares)) == (shares[5:], pytest.approx(200))
    record = json.loads(path.read_text().splitlines()[0])
    assert (record["format"], record["rules"]["teams"], record["rules"]["jump_in"]) == (2, True, True)
    assert run_json(capsys, "replay", path)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy --games 1", "two to ten"),
        ("easy " * 11 + "--games 1", "two to ten"),
        ("easy easy --games 1 --rule teams", "four, six, eight or ten"),
        ("easy easy easy easy easy --games 1 --rule teams", "four, six, eight or ten"),
        ("easy easy --games 1 --rule jumping", "invalid choice"),
        ("easy easy --games 1 --rule stacking --no-stacking", "both on and off"),
        ("easy expert --games 1", "invalid choice"),
        ("easy gone.py", "'gone.py' is not a file"),
        ("easy .", "is a folder"),
        ("--round-robin easy", "at least two"),
        ("easy easy --time-limit nan", "number of seconds"),
        ("easy easy --games 0", "whole number"),
        ("easy easy --games 1 --rounds 11", "from 1 to 10"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stopped:
        run(capsys, "arena", *arguments.split())
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_an_unwritable_records_file_gets_one_line(capsys, tmp_path):
    with pytest.raises(SystemExit, match=r"cannot write .*games\.jsonl: No such file"):
        run(capsys, "arena", "easy", "easy", "--games", 1, "--records", tmp_path / "gone" / "games.jsonl")
