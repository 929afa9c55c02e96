import json
import os
import subprocess
from threading import Timer

import pytest

from games.rules.record import MAX_BYTES
from tests.cli.record_commands import ILLEGAL, OPENING, RAINBOW_COMMAND, run, run_json, saved
from tests.records import cases, position, rainbow_record

SUMMARY = {
    "round": 1,
    "turn": 0,
    "direction": 1,
    "top": "r7",
    "color": "r",
    "pending": 0,
    "hands": [["r5", "g5", "b9"], ["b1", "b2"]],
    "pile": 102,
    "scores": [0, 0],
    "over": False,
    "winners": [],
}
REFUSAL = {"error": "It is not your turn.", "event": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("text", "count"),
    [(json.dumps(OPENING), 1), (json.dumps(OPENING, indent="\t"), 1), (f"\n{json.dumps(OPENING)}\n" * 3, 3)],
    ids=["one line", "indented", "json lines"],
)
def test_files_as_windows_saves_them(capsys, tmp_path, text, count, encoding):
    (tmp_path / "game.json").write_text(text, encoding=encoding, newline="\r\n")
    assert run_json(capsys, "replay", tmp_path / "game.json") == (0, [SUMMARY] * count)


@pytest.mark.parametrize("player", [{"name": "events"}, {"name": "Ann", "events": []}])
def test_a_line_inside_a_record_is_not_taken_for_a_record(capsys, tmp_path, player):
    text = json.dumps(OPENING).replace('{"name": "P0"}', f"\n{json.dumps(player)}\n")
    assert run_json(capsys, "replay", saved(tmp_path, text)) == (0, [SUMMARY])


def test_a_bad_record_fails_the_run_and_the_others_are_still_answered(capsys, tmp_path):
    path = saved(tmp_path, OPENING, ILLEGAL, OPENING)
    assert run_json(capsys, "replay", path) == (1, [SUMMARY, REFUSAL, SUMMARY])


@pytest.mark.parametrize(
    ("line", "cause"),
    [(json.dumps(OPENING)[:60], "not valid JSON"), ("[]", "JSON object"), ("x" * (MAX_BYTES + 9), "4 MB")],
    ids=["cut short", "no object", "oversized"],
)
def test_a_broken_first_line_spoils_only_itself(capsys, tmp_path, line, cause):
    status, (first, *rest) = run_json(capsys, "replay", saved(tmp_path, line, OPENING, OPENING))
    assert (status, first["event"], rest) == (1, None, [SUMMARY, SUMMARY])
    assert cause in first["error"]


def test_a_broken_indented_record_gets_one_answer(capsys, tmp_path):
    text = json.dumps(OPENING, indent=2).replace('"rainbow",', '"rainbow"')
    error = "This is not valid JSON: see line 4, column 3."
    assert run_json(capsys, "replay", saved(tmp_path, text)) == (1, [{"error": error, "event": None}])


def test_a_missing_file_is_named_and_the_next_is_read(capsys, tmp_path):
    status, answers = run_json(capsys, "replay", tmp_path / "gone.json", saved(tmp_path, OPENING))
    assert (status, answers[1:]) == (1, [SUMMARY])
    assert "gone.json: No such file" in answers[0]["error"]


def test_text_for_a_person(capsys, tmp_path):
    path = saved(tmp_path, OPENING, ILLEGAL)
    assert run(capsys, "replay", path)[1] == [
        "rainbow, round 1: P0 to move",
        "  top r7 (red), 102 in the pile",
        "     0  P0  r5 g5 b9",
        "     0  P1  b1 b2",
        f"{path}, record 2, event 1: It is not your turn.",
    ]


@pytest.mark.parametrize(
    ("event", "status"),
    [
        ({"type": "play", "seat": 0, "cards": ["r5"]}, "won by P0"),
        ({"type": "stop", "reason": "abandoned"}, "stopped early"),
    ],
)
def test_text_says_how_a_game_ended(capsys, tmp_path, event, status):
    record = rainbow_record(position("r5", "b1"), event, rules={"rounds": 1})
    assert run(capsys, "replay", saved(tmp_path, record))[1][0] == f"rainbow, round 1: {status}"


def test_every_worked_example_can_be_told_in_text(capsys, tmp_path):
    records = [case.values[0] for case in cases("rainbow", "multi-match")]
    _, lines = run(capsys, "replay", saved(tmp_path, *records))
    assert sum(not line.startswith(" ") for line in lines) == len(records)


def test_a_name_cannot_drive_the_terminal(capsys, tmp_path):
    record = OPENING | {"players": [{"name": "\x1b[2JAnn"}, {"name": "Bob"}]}
    assert "\x1b" not in "".join(run(capsys, "replay", saved(tmp_path, record))[1])


def test_standard_input_is_answered_line_by_line():
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    command = [RAINBOW_COMMAND, "replay", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=buffered) as process:
        # An answer that is never flushed must fail the test, not hang it.
        watchdog = Timer(60, process.kill)
        watchdog.start()
        try:
            for record, answer in [(OPENING, SUMMARY), (ILLEGAL, REFUSAL), (OPENING, SUMMARY)]:
                process.stdin.write(json.dumps(record).encode() + b"\n")
                process.stdin.flush()
                assert json.loads(process.stdout.readline()) == answer
            process.stdin.close()
            assert process.wait() == 1
        finally:
            watchdog.cancel()
