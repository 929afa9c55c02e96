"""Results that version 1.1 stored under its own rules are corrected, so that `verify` stays clean."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core import signing

from scripts.harness.site import Site

RELEASE = Path(__file__).parents[1] / "releases/1.1/database.sqlite3.gz"
WINNER = (
    "SELECT seat_id FROM games_result WHERE mode = ? AND user_id IS NOT NULL ORDER BY won DESC, points DESC"
)


def copy_game(database, source, target, user, as_guest, **changes):
    """The copy is begun later than every other game."""

    def copy(table, where, **replaced):
        rows = [dict(row) for row in database.execute(f"SELECT * FROM {table} WHERE {where} = ?", [source])]
        for row in rows:
            row |= replaced
            if row.get("cpu") == "":
                row |= {"user_id": user, "guest": "", "as_guest": as_guest}
            names = ", ".join(f'"{name}"' for name in row)
            database.execute(
                f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})", list(row.values())
            )

    copy("games_match", "id", id=target, **changes)
    copy("games_seat", "match_id", id=None, match_id=target)
    copy("games_logentry", "match_id", match_id=target)
    seat = database.execute("SELECT id FROM games_seat WHERE match_id = ? AND cpu = ''", [target]).fetchone()[
        0
    ]
    finished_at = database.execute("SELECT finished_at FROM games_match WHERE id = ?", [target]).fetchone()[0]
    copy("games_result", "match_id", seat_id=seat, match_id=target, user_id=user, finished_at=finished_at)


def test_wins_of_leavers_late_dailies_and_displaced_scores(tmp_path):
    (tmp_path / "data").mkdir()
    file = tmp_path / "data/rainbow.sqlite3"
    file.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row
        (leaver,) = database.execute(WINNER, ["room"]).fetchone()
        database.execute('UPDATE games_seat SET away = 1, "left" = 1 WHERE id = ?', [leaver])
        (daily,) = database.execute(
            "SELECT id FROM games_match WHERE mode = 'daily' AND margin IS NOT NULL"
        ).fetchone()
        played = "SELECT user_id FROM games_seat JOIN games_match m ON m.id = match_id WHERE day AND user_id"
        one, other = (
            row[0]
            for row in database.execute(f"SELECT id FROM accounts_user WHERE id NOT IN ({played}) LIMIT 2")
        )
        copy_game(database, daily, "asguest", one, as_guest=True)
        copy_game(database, daily, "inaccount", one, as_guest=False)
        copy_game(database, daily, "late", other, as_guest=False, finished_at="2099-01-01 00:00:00")
    site = Site(tmp_path, {})
    assert site.run("migrate").returncode == 0
    verified = site.run("verify")
    assert verified.returncode == 0, verified.stdout
    with closing(sqlite3.connect(file)) as database:
        assert not database.execute("SELECT 1 FROM games_result WHERE seat_id = ?", [leaver]).fetchall()
        modes = dict(database.execute("SELECT id, mode FROM games_match"))
    assert [modes[game] for game in (daily, "asguest", "inaccount", "late")] == ["daily", "practice"] * 2


PLAYS_ON = """
from django.test import Client
client = Client(headers={"Host": "localhost"})
client.cookies["sessionid"] = "old-session"
print(len(client.get("/history/").text.split('class="outcome')) - 1, client.get("/g/oftoken/").status_code)
"""


def test_a_visitor_who_was_known_by_a_token_keeps_their_games(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret_key").write_text(key := "k" * 50)
    file = tmp_path / "data/rainbow.sqlite3"
    file.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row
        (daily,) = database.execute(
            "SELECT id FROM games_match WHERE mode = 'daily' AND margin IS NOT NULL"
        ).fetchone()
        copy_game(database, daily, "oftoken", None, as_guest=True)
        database.execute("UPDATE games_seat SET guest = 'token' WHERE match_id = 'oftoken' AND cpu = ''")
        session = signing.dumps({"guest": "token"}, key=key, salt="django.contrib.sessions.SessionStore")
        database.execute("INSERT INTO django_session VALUES ('old-session', ?, '2099-01-01')", [session])
    site = Site(tmp_path, {})
    assert site.run("migrate").returncode == site.run("verify").returncode == 0
    played = site.run("shell", "-v0", "-c", PLAYS_ON)
    assert played.stdout == "1 200\n", played.stderr
