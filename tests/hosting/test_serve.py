"""`rainbow serve` and its companions, as a host meets them."""

import socket
import sqlite3
from contextlib import closing

import pytest

from scripts.harness.site import Site, answers

TLS = {"RAINBOW_URL": "https://play.example.org", "RAINBOW_SECRET_KEY": "0123456789abcdef" * 4}
STORES = {
    "DATABASE_URL": "postgresql://me:hunter2@127.0.0.1:{port}/x",
    "REDIS_URL": "redis://127.0.0.1:{port}",
}


def one_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def users(database):
    with closing(sqlite3.connect(database)) as connection:
        return [name for (name,) in connection.execute("SELECT nickname FROM accounts_user")]


def test_serving_backing_up_and_restoring(tmp_path):
    site, backup, data = Site(tmp_path, {}), tmp_path / "copy.sqlite3", tmp_path / "data"
    (data / "static").mkdir(parents=True)
    (data / "static/logo.txt").write_text("the host's own")
    site.start()
    try:
        assert (data / "static/logo.txt").exists()
        key = (data / "secret_key").read_text()
        assert site.url in site.logs()
        assert "createsuperuser" in site.logs()
        assert answers(site.ports[0], "/static/css/base.css")
        assert site.run("backup", str(backup)).returncode == 0
        assert site.run("createsuperuser", "--noinput", "--username", "boss").returncode == 0
        assert "running" in one_line(site.run("restore", str(backup)))
        assert "port" in one_line(site.run("serve", "--port", str(site.ports[0])))
    finally:
        assert site.parts["web0"].stop() == 0
    assert "Traceback" not in site.logs()
    assert "not a Rainbow database" in one_line(site.run("restore", str(data / "secret_key")))
    assert site.run("restore", str(backup)).returncode == 0
    assert (users(data / "rainbow.sqlite3"), (data / "secret_key").read_text()) == ([], key)
    assert [users(kept) for kept in (data / "backups").glob("*.sqlite3")] == [["boss"]]

    assert "Backed up" in site.run("migrate", "sessions", "zero").stdout
    assert "Backed up" in site.run("migrate").stdout


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"RAINBOW_DATA_DIR": "/dev/null/data"}, "data folder"),
        ({"RAINBOW_CPU_DELAY": "soon"}, "RAINBOW_CPU_DELAY"),
        ({"GOOGLE_CLIENT_ID": "x"}, "GOOGLE_CLIENT_SECRET"),
        ({"RAINBOW_PASSWORD_LOGIN": "off"}, "nobody could sign in"),
        ({"DATABASE_URL": "postgresql://x"}, "REDIS_URL"),
        (STORES | {"DATABASE_URL": "mysql://me:hunter2@x"}, "DATABASE_URL"),
        (STORES | {"RAINBOW_URL": "https://x.example"}, "RAINBOW_SECRET_KEY"),
        (STORES | {"DATABASE_URL": "postgresql://me:hunter2/x@127.0.0.1/x"}, "%2F"),
        (STORES, "cannot use DATABASE_URL"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(tmp_path, settings, named):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site = Site(
            tmp_path, {name: value.format(port=deaf.getsockname()[1]) for name, value in settings.items()}
        )
        line = one_line(site.run("serve", "--port", str(site.ports[0])))
    assert named in line
    assert "hunter2" not in line


def test_the_deploy_check_is_clean_behind_a_tls_proxy(tmp_path):
    done = Site(tmp_path, TLS).run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
