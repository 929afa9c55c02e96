"""Copies of the embedded database that go wrong."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from rainbow_site import storage


def test_a_failed_backup_leaves_nothing(tmp_path):
    source = tmp_path / "damaged.sqlite3"
    source.write_text("not a database" * 100)
    with pytest.raises(CommandError, match="cannot copy"):
        storage.copy_database(source, tmp_path / "copy.sqlite3")
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("tables", [[], ["accounts_user", "games_match"]])
def test_transfer_refuses_an_empty_source_and_says_where_the_games_may_be(db, settings, tmp_path, tables):
    settings.EMBEDDED = False
    with closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as database:
        for table in tables:
            database.execute(f"CREATE TABLE {table} (id)")
    with pytest.raises(CommandError, match=r"no players and no games.*-wal"):
        call_command("transfer", str(tmp_path / "copy.sqlite3"))
