import json
import shlex
import signal
import subprocess
import sys
import time
import venv
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from games.catalog import MAIN_GAME
from rainbow_site.cli import main
from rainbow_site.cli.bots import launching, process
from tests.cli.record_commands import OPENING, RAINBOW_COMMAND, saved

FIRST = 'def choose(view):\n    return view["moves"][0]\n'
PROGRAM = f"""#!{sys.executable}
import json, sys
for line in sys.stdin:
    print("thinking")
    print(json.dumps(json.loads(line)["moves"][0]), flush=True)
"""
PARENT = """import pathlib, subprocess, sys, os, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
pathlib.Path("soon").write_text(f"{os.getpid()} {child.pid}")
os.rename("soon", "pids")
"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rainbow(capsys):
    def run(command):
        with patch.object(sys, "argv", ["rainbow", *shlex.split(command)]), patch.dict("os.environ"):
            return main(), *capsys.readouterr()

    return run


def write(name, source, mode=0o644):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    path.chmod(mode)


def choosing(*lines):
    return "def choose(view):\n" + "".join(f"    {line}\n" for line in lines)


def assert_ended(pids):
    for pid in map(int, pids.split()):
        with suppress(psutil.NoSuchProcess):
            eventually(lambda pid=pid: psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    "source",
    [
        FIRST.replace("\n", "\r\n").encode("utf-8-sig"),
        "from helper import choose",
        choosing('move = view["moves"][0]', 'view["hand"].clear(); view.clear()', "return move"),
        choosing('return dict(reversed(view["moves"][0].items()))'),
        FIRST + 'if __name__ == "__main__":\n    input()',
        "import random, dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'\nrandom.random()\n"
        + FIRST,
    ],
)
def test_a_file_plays_however_it_was_written(rainbow, source):
    write("my class/my bot.py", source)
    write("my class/helper.py", FIRST)
    write("my class/random.py", FIRST)
    status, out, err = rainbow("arena 'my class/my bot.py' --games 2 easy --seed 1")
    assert (status, err) == (0, "")
    assert out.splitlines()[1].startswith("my bot.py ")


@pytest.mark.parametrize(
    "source", [PROGRAM, "\ufeff" + PROGRAM.replace("\n", "\r\n")], ids=["clean", "Windows"]
)
@pytest.mark.parametrize("name", ["bot", "bot.py"])
def test_a_program_plays_as_the_same_function_does(rainbow, name, source):
    write(name, source, 0o755)
    write("first.py", FIRST)
    _, out, err = rainbow(f"arena {name} easy --games 4 --seed 1")
    assert (
        out.replace(name, "first.py").split() == rainbow("arena first.py easy --games 4 --seed 1")[1].split()
    )
    assert f"[{name}] thinking" in err


def test_random_bots_play_every_house_rule_repeatably_and_their_records_replay(rainbow):
    write("any.py", "import random\n" + choosing('return random.choice(view["moves"])'))
    rules = " ".join(f"--rule {key}" for key in MAIN_GAME.optional_rules if key != "free_draw")
    for name in "ab":
        assert rainbow(f"arena any.py any.py normal easy {rules} --games 2 --seed 1 --records {name}")[0] == 0
    assert Path("a").read_text() == Path("b").read_text()
    players = json.loads(Path("a").read_text().splitlines()[0])["players"]
    assert players[:2] == [{"name": "any.py"}, {"name": "any.py (2)"}]
    assert rainbow("replay a")[0] == 0


@pytest.mark.parametrize(
    ("answer", "catches"), [('view["moves"][0]', True), ('view["moves"][-1]', False), ("None", False)]
)
def test_a_move_out_of_turn_may_be_made_or_declined(rainbow, answer, catches):
    write("bot.py", choosing(f'return view["moves"][0] if view["my_turn"] else {answer}'))
    assert rainbow("arena bot.py easy easy --rule catch --games 6 --seed 1 --records games")[0] == 0
    assert ('"type": "catch"' in Path("games").read_text()) == catches


def test_prints_are_shown_by_name_until_they_flood(rainbow):
    write("loud.py", choosing(r'print("\x1b[2Jcafé\n" * 5000, "x" * 10**6)', 'return view["moves"][0]'))
    status, out, err = rainbow("arena loud.py easy --games 1 --seed 1")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (0, 3, 2001)
    assert err.startswith("[loud.py]  [2Jcafé\n")
    assert "prints too much" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "crashed with ZeroDivisionError"),
        ("input('Your move? ')", "called input()"),
        ("raise SystemExit", "called exit()"),
        ("import os; os._exit(3)", "ended without giving a move (exit status 3)"),
        ("pass", "returned nothing"),
        ("return view['hand'][0]", "made an illegal move"),
        ("return {1, 2}", "made an illegal move"),
        ("return {'type': ['play']}", "made an illegal move"),
        ("return {'type': 'pass'}", "made an illegal move"),
        ("return {'type': 'play', 'cards': ['r0', 'r0']}", "made an illegal move"),
        ("while True: print('again')", "gave no move within the time limit of 0.2 s"),
    ],
)
def test_a_fault_names_the_bot_and_the_cause_and_can_be_tried_again(rainbow, line, cause):
    write("my bot.py", choosing(line))
    limit = f"--time-limit {0.2 if 'while' in line else 30}"
    status, out, err = rainbow(f"arena easy 'my bot.py' --seed 1 {limit}")
    assert (status, out) == (1, "")
    assert f"rainbow: my bot.py {cause}" in err
    assert "host.py" not in err
    assert rainbow("advise arena-faults/my-bot-1.json")[0] == 0
    status, out, _ = rainbow(f"{err.split('To try it again: rainbow')[1]} {limit}")
    assert (status, cause in out) == (1, True)


def test_a_fault_out_of_turn_can_be_tried_again_and_mended(rainbow):
    write("bot.py", choosing('return view["moves"][0] if view["my_turn"] else {"type": "draw"}'))
    again = rainbow("arena bot.py easy --rule catch --seed 1")[2].split("To try it again: rainbow")[1]
    assert "where the type is catch or pass just now. It was asked out of turn" in rainbow(again)[1]
    write("bot.py", FIRST)
    assert rainbow(again)[:2] == (0, "bot.py: catch\n")


@pytest.mark.parametrize(
    ("name", "source", "mode", "cause"),
    [
        ("bot.py", "def choose(view)\n", 0o644, "SyntaxError"),
        ("bot.py", "def chose(view): pass", 0o644, "has no function choose(view)"),
        ("bot.py", "name = input()", 0o644, "called input()"),
        ("bot.py", f"name = 'にじ'\n{FIRST}".encode("shift-jis"), 0o644, "with UTF-8 as its encoding"),
        ("bot.py", FIRST.encode("utf-16"), 0o644, "with UTF-8 as its encoding"),
        ("bot.py", f"名前 = 1\n{FIRST}".encode("shift-jis"), 0o644, "with UTF-8 as its encoding"),
        ("bot.sh", "#!/bin/sh\n", 0o644, "chmod +x"),
        ("bot.sh", "#!/no/such/shell\n", 0o755, "was not found"),
        ("bot.py.txt", FIRST, 0o644, "with .txt after .py"),
        ("start.sh", "#!/bin/sh\r\nexec ./bot\r\n", 0o755, "Windows line ends (CRLF)"),
        (
            "bot.py",
            "import no_such_package",
            0o644,
            f"{sys.executable}. If `python bot.py` works, add `--python",
        ),
        ("bot.py", choosing("return 'x' * 6_000_000"), 0o644, "an answer of over 1 MB"),
        ("bot.sh", "echo", 0o755, "first line"),
        ("bot.sh", "#!/bin/sh\necho hello", 0o755, "ended without giving a move"),
    ],
)
def test_a_bot_that_cannot_start_says_why(rainbow, name, source, mode, cause):
    write(name, source, mode)
    status, _, err = rainbow(f"arena {name} easy")
    assert (status, f"rainbow: {name} " in err, cause in err) == (1, True, True)
    assert len(err) < 2000


def test_a_game_that_goes_round_for_ever_is_called_off(rainbow):
    write("bot.py", FIRST)
    with patch("rainbow_site.cli.bots.sitting.LONGEST_ROUND", 2):
        status, out, err = rainbow("arena bot.py easy --games 2 --seed 1")
    assert (status, out.count(" 0.0%  ("), "Called off" in err) == (0, 2, True)


def test_children_end_with_their_bot(rainbow):
    write("bot.py", PARENT + FIRST)
    assert rainbow("arena bot.py easy --games 1")[0] == 0
    assert_ended(Path("pids").read_text())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_arena_ends_a_busy_bot_quietly(stop):
    write("bot.py", PARENT + choosing("time.sleep(60)"))
    with subprocess.Popen(
        [RAINBOW_COMMAND, "arena", "bot.py", "easy", "--time-limit", "60"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        eventually(Path("pids").exists)
        arena.send_signal(stop)
        assert (arena.communicate()[1], arena.returncode) == (b"", 128 + stop)
    assert_ended(Path("pids").read_text())


def test_a_round_robin_ranks_those_that_work_and_lists_the_rest(rainbow):
    write("ann/bot.py", FIRST)
    write(
        "bob/bot.py",
        "import os\n"
        + choosing("if not os.path.exists('once'): os.mkdir('once'); 1 / 0", 'return view["moves"][0]'),
    )
    write("typo.py", "def choose(")
    write("crash.py", choosing("[][0]"))
    status, out, err = rainbow(
        "arena --round-robin typo.py ann/bot.py crash.py bob/bot.py normal --games 6 --seed 1"
    )
    heading, *ranked, typo, crash = out.splitlines()
    rows = {row.split()[1]: row for row in ranked}
    shares = [float(row.split()[2].rstrip("%")) for row in ranked]
    assert (status, heading) == (0, "12 games each. Share of wins, with a 95% interval:")
    assert set(rows) == {"ann/bot.py", "bob/bot.py", "normal"}
    assert (shares, sum(shares)) == (sorted(shares, reverse=True), pytest.approx(150, abs=0.2))
    assert rows["bob/bot.py"].endswith("1 forfeited")
    assert typo.startswith("out  typo.py crashed with SyntaxError")
    assert crash.startswith("out  crash.py crashed with IndexError")
    assert err.count("The position is saved") == 2


def test_a_bot_that_finishes_no_game_is_not_ranked(rainbow):
    write("crash.py", choosing("[][0]"))
    out = rainbow("arena --round-robin crash.py easy normal --games 1 --seed 1")[1].splitlines()
    assert out[0].startswith("1 game each")
    assert out[-1].startswith("out  crash.py crashed")


def test_a_program_that_prints_null_is_told_where_to_print(rainbow):
    write("bot", PROGRAM.replace("thinking", "null"), 0o755)
    assert "Print to standard error" in rainbow("arena bot easy --seed 1")[2]


def test_a_round_robin_in_teams_seats_each_bot_twice(rainbow):
    write("bot.py", FIRST)
    assert rainbow("arena --round-robin bot.py easy --rule teams --games 1 --records games")[0] == 0
    names = [player["name"] for player in json.loads(Path("games").read_text())["players"]]
    assert names == ["bot.py", "Easy 2", "bot.py", "Easy 4"]


def test_advise_shows_the_view_and_refuses_multi_match(rainbow, tmp_path):
    assert json.loads(rainbow(f"advise {saved(tmp_path, OPENING)} --view")[1])["hand"] == ["r5", "g5", "b9"]
    other = saved(tmp_path, OPENING | {"game": "multi-match", "events": []})
    assert "not Multi-Match" in rainbow(f"advise {other} --view")[1]


BRAIN = """import multiprocessing, pickle, sys
class Brain:
    place = 0
def first(moves):
    return moves[0]
def choose(view):
    with open("brain", "rb") as file:
        brain = pickle.load(file)
    with open("brain", "wb") as file:
        pickle.dump(brain, file)
    if not pools:
        pools.append(multiprocessing.get_context(METHOD).Pool(1))
    return pools[0].apply(first, [view["moves"][brain.place :]])
pools = []
if __name__ == "__main__":
    open("brain", "ab").write(pickle.dumps(Brain()))
    assert "__mp_main__" not in str(open("brain", "rb").read())
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pickles_and_process_pools_work_as_in_plain_python(rainbow, method):
    write("bot.py", BRAIN.replace("METHOD", repr(method)))
    subprocess.run([sys.executable, "bot.py"], check=True)
    assert rainbow("arena bot.py easy --games 1 --seed 1 --time-limit 30")[::2] == (0, "")
    subprocess.run([sys.executable, "bot.py"], check=True)


@pytest.mark.parametrize("helper", ["games", "limits", "process"])
def test_a_helper_beside_the_bot_comes_before_our_packages(rainbow, helper):
    write("bot.py", f"from {helper} import choose")
    write(f"{helper}.py", FIRST)
    assert rainbow("arena bot.py easy --games 1")[::2] == (0, "")


def test_numpys_numbers_make_the_same_moves(rainbow):
    write("a/bot.py", FIRST)
    numbered = 'return {k: numpy.int64(v) if k == "target" else v for k, v in view["moves"][0].items()}'
    write("b/bot.py", "import numpy\n" + choosing(numbered))
    for name in "ab":
        rainbow(f"arena {name}/bot.py easy easy --rule seven_zero --games 4 --seed 1 --records {name}/games")
    assert Path("a/games").read_text() == Path("b/games").read_text()


def test_the_time_limit_also_gives_longer_to_load(rainbow, monkeypatch):
    monkeypatch.setattr(process, "START_SECONDS", 0.001)
    write("bot.py", FIRST)
    assert rainbow("arena bot.py easy --games 1 --time-limit 60")[0] == 0


def test_a_bot_runs_in_the_students_own_python_and_a_fault_is_tried_again_there(rainbow):
    venv.create("env", symlinks=True)
    write(next(Path("env").glob("lib/*/site-packages")) / "theirs.py", FIRST)
    write("bot.py", "from theirs import choose")
    assert rainbow("arena bot.py easy --games 1 --python env/bin/python")[0] == 0
    write("bot.py", "import theirs\n" + choosing("1 / 0"))
    again = rainbow("arena bot.py easy --python env/bin/python")[2].split("To try it again: rainbow")[1]
    assert "ZeroDivisionError" in rainbow(again)[1]


def test_a_hidden_txt_ending_is_named(rainbow, capsys):
    write("bot.py.txt", FIRST)
    with pytest.raises(SystemExit):
        rainbow("arena bot.py easy")
    assert "but bot.py.txt is" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("/usr/bin/env python3", ["py.exe"]),
        ("/usr/bin/python3 -u", ["py.exe", "-u"]),
        ("/usr/bin/env node", ["node"]),
    ],
)
def test_windows_reads_a_programs_first_line_too(line, start):
    write("program", f"#!{line}\r\n", 0o755)
    with patch.object(sys, "platform", "win32"):
        assert launching.command_for(Path("program"), "py.exe", 0) == [*start, "program"]
