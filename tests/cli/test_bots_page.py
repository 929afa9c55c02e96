"""Runs the examples of docs/bots.md as they are printed."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.cli.record_commands import OPENING, run, saved

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
FILES = re.findall(r"```python\n((?:#!.*\n)?# (\S+)\n(?s:.*?))```", PAGE)
COMMANDS = re.findall(r"^rainbow (arena .*)\n```(?:\n\n```text\n((?s:.*?))```)?", PAGE, re.MULTILINE)


@pytest.fixture(autouse=True)
def _the_pages_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source, name in FILES:
        Path(name).write_text(source, encoding="utf-8")
        Path(name).chmod(0o755 if f"chmod +x {name}" in PAGE else 0o644)


def test_no_example_is_left_out():
    assert (len(FILES), len(COMMANDS)) == (PAGE.count("```python"), PAGE.count("```sh"))


@pytest.mark.parametrize("command", [command for command, _ in COMMANDS])
def test_each_command_runs(capsys, command):
    assert run(capsys, *shlex.split(command), "--games", 3)[0] == 0


def test_the_first_bot_prints_what_the_page_shows(capsys):
    command, shown = COMMANDS[0]
    assert run(capsys, *shlex.split(command)) == (0, shown.splitlines())


def test_the_last_bot_beats_normal_beyond_the_interval(capsys):
    _, (_, row, _) = run(capsys, "arena", "sharp.py", "normal", "--games", 1000, "--seed", 1)
    assert float(re.search(r"\(([\d.]+)%", row)[1]) > 50


def test_the_page_lists_exactly_the_keys_of_the_view(capsys, tmp_path):
    table = PAGE.split("| Key | Holds |")[1].split("\n\n")[0]
    listed = [key for row in table.splitlines()[2:] for key in re.findall(r"`(\w+)`", row.split("|")[1])]
    _, lines = run(capsys, "advise", saved(tmp_path, OPENING), "--view")
    assert listed == list(json.loads("".join(lines)))
