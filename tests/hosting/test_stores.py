"""Real stores that hang, fill up, drop their connections, sit behind a pooler or show a false certificate."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import psycopg
import pytest
from websockets.sync.client import connect

from scripts.harness import inside
from scripts.harness.player import CSRF_TOKEN, Frame, Player
from scripts.harness.processes import Process, accepts, cpu_seconds, free_port, wait_until
from scripts.harness.site import Site, answers, running_site
from scripts.harness.stores import own_stores
from tests.needs import program

PATIENCE = 30


@pytest.fixture
def stores(needs_stores):
    with own_stores() as running:
        yield running


def get(site, path):
    with closing(HTTPConnection("127.0.0.1", site.ports[0], timeout=PATIENCE)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def started_table(site):
    """Two people's cookies, and the path of their game."""
    (room,) = inside.call(site, "harness.seating.seat_rooms", tables=1, people=2, seats=2, clock=0)
    host = Player(site.ports[0], room["sessions"][0], room["path"], (0, 0), host=True)
    host.request(f"{room['path']}do/", "do=start")
    cookies = [f"rainbow_session={session}; rainbow_csrf={CSRF_TOKEN}" for session in room["sessions"]]
    return cookies, host.request(room["path"])


@contextmanager
def both_seated(site, cookies, path):
    def dial(cookie):
        address = f"ws://127.0.0.1:{site.ports[0]}/ws{path}"
        return connect(address, origin=site.url, additional_headers={"Cookie": cookie}, proxy=None)

    with dial(cookies[0]) as first, dial(cookies[1]) as second:
        yield {socket: Frame.read(heard(socket)) for socket in (first, second)}


def heard(socket, words="data-version"):
    while words not in (text := socket.recv(PATIENCE)):
        pass
    return text


def send_move(seated):
    mover = next(socket for socket, frame in seated.items() if frame.state == "your-turn")
    mover.send(json.dumps(seated[mover].move()))
    return mover


def make_moves(seated, count):
    for _ in range(count):
        before = max(frame.version for frame in seated.values())
        send_move(seated)
        for socket in seated:
            while seated[socket].version <= before:  # a clock that restarts sends the table again
                seated[socket] = Frame.read(heard(socket))


def test_people_play_on_while_redis_hangs_and_are_refused_while_postgresql_does(stores):
    with running_site(stores.environment, webs=1) as site:
        table = started_table(site)
        with stores.redis.frozen(), both_seated(site, *table) as seated:
            make_moves(seated, 2)
            assert json.loads(get(site, "/healthz")[1])["broker"] == "down"
        with both_seated(site, *table) as seated:
            with stores.postgres.frozen():
                assert "cannot save" in heard(send_move(seated), "refused")
                assert json.loads(get(site, "/healthz")[1])["database"] == "down"
                status, page = get(site, "/leaderboard/")
                assert (status, "cannot reach its storage" in page) == (503, True)
            wait_until(lambda: answers(site.ports[0]), "the site to recover")
        assert site.run("verify").returncode == 0


def test_connections_that_the_server_dropped_cost_no_request(stores):
    with running_site(stores.environment, webs=1) as site:
        for _ in range(3):
            assert answers(site.ports[0])  # which uses two connections at once
        with psycopg.connect(stores.database_url) as admin:
            others = "pid <> pg_backend_pid() AND backend_type = 'client backend'"
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        assert {get(site, "/leaderboard/")[0] for _ in range(12)} == {200}


@pytest.mark.parametrize(("mode", "query"), [("session", ""), ("transaction", "?pooler=transaction")])
def test_the_site_runs_behind_pgbouncer(stores, tmp_path, mode, query):
    pgbouncer = program("pgbouncer", "pgbouncer")
    port, folder = free_port(), stores.postgres.log.parent
    server = psycopg.conninfo.conninfo_to_dict(stores.database_url)
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={server['port']} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = {mode}\ndefault_pool_size = {30 if mode == 'session' else 2}\nserver_round_robin = 1\n"
    )
    pooler = Process([pgbouncer, "pgbouncer.ini"], tmp_path / "pooler.log", lambda: accepts(port))
    pooler.popen = stores.postgres.popen
    pooler.start()
    try:
        pooled = {"DATABASE_URL": f"postgresql://postgres@127.0.0.1:{port}/postgres{query}"}
        with running_site(stores.environment | pooled, webs=1) as site:
            with both_seated(site, *started_table(site)) as seated:
                make_moves(seated, 3)
                with stores.postgres.frozen():
                    assert "cannot save" in heard(send_move(seated), "refused")
                    assert "The database does not answer" in site.logs()
            wait_until(lambda: answers(site.ports[0]), "the site to recover")
            assert site.run("verify").returncode == 0
            assert "prepared statement" not in site.logs()
    finally:
        pooler.kill()


def test_celery_checks_a_certificate_and_ignores_another_programs_broker(stores, tmp_path):
    port, certificate, key = free_port(), tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=local -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-cert-file", str(certificate), "--tls-key-file", str(key)]
    redis = Process([*serve.split(), *files], tmp_path / "redis.log", lambda: accepts(port), cwd=tmp_path)

    def connects(query):
        settings = {"REDIS_URL": f"rediss://127.0.0.1:{port}/0{query}", "CELERY_BROKER_URL": "memory://"}
        code = "from rainbow_site.celery import app; app.connection_for_write().connect()"
        return Site(tmp_path, stores.environment | settings).run("shell", "-c", code)

    redis.start()
    try:
        assert "CERTIFICATE_VERIFY_FAILED" in connects("").stderr
        assert connects(f"?ssl_ca_certs={certificate}").returncode == 0
    finally:
        redis.kill()


def test_a_full_database_says_so_and_can_still_be_read(tmp_path, migrated):
    site = Site(tmp_path, {})
    site.take_database(migrated)
    with closing(sqlite3.connect(tmp_path / "data/rainbow.sqlite3")) as database:
        database.execute("VACUUM")
    code = """
from django.db import connection
from django.test import Client
connection.cursor().execute("PRAGMA max_page_count = 1")  # which SQLite takes as "no more than now"
client = Client(headers={"Host": "localhost"}, raise_request_exception=False)
while (answer := client.post("/play/rainbow/")).status_code == 302:
    client.cookies.clear()
print(answer.status_code, "disk is full" in answer.text, client.get("/leaderboard/").status_code)
"""
    assert site.run("shell", "-v0", "-c", code).stdout.split() == ["503", "True", "200"]


def test_slow_pages_whose_visitors_have_gone_stop_and_give_their_connections_back(stores):
    with running_site(stores.environment, webs=1) as site:
        replay, web = inside.call(site, "measure.backlog.long_replay"), site.parts["web0"].handle
        for reload in range(14):
            with closing(HTTPConnection("127.0.0.1", site.ports[0])) as connection:
                connection.request("GET", f"{replay}?coach&seat={reload % 2}")
                time.sleep(0.2)

        def is_idle():
            before = cpu_seconds(web)
            time.sleep(1)
            return cpu_seconds(web) - before < 0.1

        wait_until(is_idle, "the work to stop")
        assert {get(site, "/leaderboard/")[0] for _ in range(14)} == {200}
        assert "was killed" not in site.logs()
