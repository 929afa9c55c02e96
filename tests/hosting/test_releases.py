"""What each release stored must open whole in this one. Never edit the files under tests/releases."""

import gzip
import json
from ast import literal_eval
from pathlib import Path

import pytest

from scripts.harness.site import Site
from scripts.harness.stores import own_stores

RELEASES = sorted((Path(__file__).parents[1] / "releases").glob("*/"))
RECORDS = """
import json
from games.models import Match
from games.present.names import seat_names
from games.replay.records import record_of
for match in Match.objects.ended().order_by("pk"):
    print(json.dumps(record_of(match, seat_names(match)).as_json()))
"""
PLAY_ON = """
from games.models import Match
from tests.world import play_out
print([play_out(match).status for match in Match.objects.unfinished()])
"""
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def unpack(release, folder):
    (folder / "data").mkdir()
    (folder / "data/rainbow.sqlite3").write_bytes(
        gzip.decompress((release / "database.sqlite3.gz").read_bytes())
    )


def require_whole(site, release):
    verified = site.run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert lines(site.run("shell", "-v0", "-c", RECORDS).stdout) == lines(
        (release / "records.jsonl").read_text()
    )


def test_there_is_a_release():
    assert RELEASES


@each_release
def test_its_records_replay_as_they_did(release, tmp_path):
    replayed = Site(tmp_path, {}).run("replay", str(release / "records.jsonl"), "--json")
    assert lines(replayed.stdout) == lines((release / "positions.jsonl").read_text())


@each_release
def test_its_database_migrates_and_verifies_and_its_games_go_on(release, tmp_path):
    unpack(release, tmp_path)
    site = Site(tmp_path, {})
    assert site.run("migrate").returncode == 0
    require_whole(site, release)
    assert set(literal_eval(site.run("shell", "-v0", "-c", PLAY_ON).stdout)) == {"finished"}
    assert site.run("verify").returncode == 0


@each_release
def test_its_database_moves_to_postgresql_with_every_game(release, tmp_path, needs_stores):
    unpack(release, tmp_path)
    with own_stores() as stores:
        site = Site(tmp_path, stores.environment)
        moved = site.run("transfer")
        assert moved.returncode == 0, moved.stderr
        require_whole(site, release)
        assert site.run("createsuperuser", "--noinput", "--username", "newcomer").returncode == 0
        assert "already has" in site.run("transfer").stderr
