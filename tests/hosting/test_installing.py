"""From a ZIP, from the image's steps, and on a machine that cannot load PostgreSQL's driver."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from rainbow_site import invocation
from scripts.harness.processes import Process, free_port, wait_until
from scripts.harness.site import ROOT, answers, bare_environment, running_site

SOURCE = ("accounts", "games", "rainbow_site", "scripts", "static", "templates")
WITHOUT_LIBPQ = (
    "import sys; sys.modules.update(psycopg=None, psycopg_pool=None); "
    "from rainbow_site.cli import main; sys.exit(main())"
)


def outside_environment(**more):
    found = {
        name: value
        for name, value in bare_environment().items()
        if not name.startswith(("UV_RUN", "VIRTUAL"))
    }
    return found | {"PATH": f"{ROOT / '.tools/bin'}:{found['PATH']}", "UV_PYTHON": sys.executable} | more


def test_the_launcher_starts_an_unpacked_zip_and_a_second_press_only_opens_the_browser(tmp_path):
    folder, opened, port = tmp_path / "rainbow main (1)", tmp_path / "opened", free_port()
    for name in SOURCE:  # with no .git, and no right to run anything
        shutil.copytree(ROOT / name, folder / name, copy_function=shutil.copyfile)
    for name in ("pyproject.toml", "uv.lock", "README.md"):
        shutil.copyfile(ROOT / name, folder / name)
    launcher = (ROOT / "start-on-mac.command").read_text()
    assert "serve --lan --open" in launcher
    (folder / "start.command").write_text(launcher.replace(" --lan", ""))  # a test listens on loopback only
    environment = outside_environment(
        RAINBOW_DATA_DIR=str(tmp_path / "data"), BROWSER=f"sh -c 'echo %s >> {opened}'"
    )
    command = ["sh", str(folder / "start.command"), "--port", str(port)]
    site = Process(command, tmp_path / "site.log", opened.exists, env=environment, cwd=tmp_path)
    site.launch()
    try:
        wait_until(lambda: opened.exists() and answers(port), "the launcher", 240)
        again = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    finally:
        site.stop()
    assert "already running" in again.stdout
    assert opened.read_text().split() == [f"http://127.0.0.1:{port}"] * 2
    assert f"run: '{folder}/scripts/rainbow' createsuperuser" in site.log.read_text()


def test_the_images_steps_make_a_whole_site_with_one_volume(tmp_path):
    """No Docker runs here. The steps that make a user, and the base image, are left out."""
    dockerfile = (ROOT / "docs/deploy/Dockerfile").read_text()
    steps = re.sub(r"(?<=[ =])/(app|data)\b", rf"{tmp_path}/\1", dockerfile).splitlines()
    source, environment, port = tmp_path / "source", outside_environment(), free_port()
    source.mkdir()
    for word, _, rest in (step.partition(" ") for step in steps):
        if word == "COPY":
            *names, target = rest.split()
            for name in names:
                (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
        elif word == "RUN" and "uv sync" in rest:
            quickly = rest.replace(" --no-cache", "").replace(" --compile-bytecode", "")
            subprocess.run(quickly, shell=True, cwd=source, env=environment, check=True, capture_output=True)
        elif word == "ENV":
            environment.update([rest.replace("$PATH", environment["PATH"]).split("=")])
        elif word == "CMD":
            command = [*json.loads(rest), "--port", str(port), "--bind", "127.0.0.1"]
    shutil.rmtree(source)
    site = Process(command, tmp_path / "site.log", lambda: answers(port), env=environment, cwd=tmp_path)
    site.start()
    try:
        assert answers(port, "/static/css/base.css") and answers(port, "/privacy/")
    finally:
        assert site.stop() == 0
    assert [step for step in steps if step.startswith("VOLUME")] == [f"VOLUME {tmp_path}/data"]
    assert {"rainbow.sqlite3", "secret_key"} <= {file.name for file in (tmp_path / "data").iterdir()}


def test_the_embedded_site_needs_no_driver_for_postgresql(migrated):
    with running_site({}, command=[sys.executable, "-c", WITHOUT_LIBPQ], database=migrated) as site:
        assert answers(site.ports[0], "/") and site.run("verify").returncode == 0
        site.environment |= {"DATABASE_URL": "postgresql://127.0.0.1/x", "REDIS_URL": "redis://127.0.0.1"}
        assert "libpq, is not installed" in site.run("migrate").stderr


@pytest.mark.parametrize(
    ("argv", "environment", "named"),
    [
        ("/x/.venv/bin/rainbow", {"RUN_AS_RAINBOW": "scripts/rainbow"}, "scripts/rainbow"),
        ("/x/.venv/bin/rainbow", {"UV_RUN_RECURSION_DEPTH": "1"}, "uv run rainbow"),
        ("/my site/bin/rainbow", {}, "'/my site/bin/rainbow'"),
        ("/x/rainbow_site/__main__.py", {}, f"{shlex.quote(sys.executable)} -m rainbow_site"),
        (f"{sys.prefix}/bin/rainbow", {"PATH": f"{sys.prefix}/bin"}, "rainbow"),
    ],
)
def test_messages_name_the_command_as_it_was_run(monkeypatch, argv, environment, named):
    monkeypatch.setattr(sys, "argv", [argv])
    monkeypatch.setattr(os, "environ", environment)
    assert invocation.own_command() == named
