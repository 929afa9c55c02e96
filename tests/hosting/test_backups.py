"""The site's own backups, and going back to one."""

import errno
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.core.management import CommandError

from rainbow_site import daily_backups, storage, upkeep
from scripts.harness.site import Site
from tests.world import client_of, player


@pytest.fixture
def database(db, settings, tmp_path, migrated, monkeypatch):
    settings.DATA_DIR, settings.EMBEDDED = tmp_path, True
    cache.clear()
    monkeypatch.setattr(storage, "database_file", lambda: tmp_path / "rainbow.sqlite3")
    monkeypatch.setattr(storage.connection, "close", lambda: None)
    return shutil.copy(migrated, storage.database_file())


def test_one_backup_a_day_and_only_the_last_seven_of_its_own(database):
    player()
    storage.copy_database(database, by_hand := storage.backup_path("backup"))
    with time_machine.travel(start := datetime.now(UTC), tick=False) as clock:
        for _ in range(20):
            daily_backups.back_up_if_due()
            clock.shift(timedelta(hours=12))
        days = [(daily_backups.made_at(file).date() - start.date()).days for file in storage.backups("daily")]
        assert (days, by_hand.exists()) == ([3, 4, 5, 6, 7, 8, 9], True)
        assert upkeep.readings()[1].value.split() == ["1", "day", "ago"]


def test_a_site_with_no_players_makes_none(database):
    daily_backups.back_up_if_due()
    assert storage.backups() == []


def test_a_failed_backup_keeps_the_others_and_the_admin_is_told(database, caplog):
    admin = client_of(player(is_staff=True, is_superuser=True))
    daily_backups.back_up_if_due()
    kept = storage.backups()
    database.write_text("not a database" * 100)
    with time_machine.travel(datetime.now(UTC) + timedelta(days=1, minutes=1)):
        daily_backups.back_up_if_due()
        daily_backups.back_up_if_due()
        page = admin.get("/admin/").text
    assert (storage.backups(), caplog.text.count("The daily backup failed")) == (kept, 1)
    assert all(words in page for words in ("The last try failed", "Version", "Free disk", "Task queue"))


def test_restoring_works_when_the_backups_are_on_another_disk(database, migrated, tmp_path, monkeypatch):
    replace = type(tmp_path).replace

    def within_a_disk(source, target):
        if ("backups" in str(source)) != ("backups" in str(target)):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(source, target)

    monkeypatch.setattr(type(tmp_path), "replace", within_a_disk)
    database.write_bytes(b"damaged")
    assert storage.restore(migrated).read_bytes() == b"damaged"
    storage.check_backup(database)


def test_a_restore_that_fails_changes_nothing_and_leaves_nothing(database, migrated, tmp_path, monkeypatch):
    def fill_up(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fill_up)
    database.write_bytes(b"present")
    with pytest.raises(CommandError, match=r"No space left.*nothing was restored"):
        storage.restore(migrated)
    assert database.read_bytes() == b"present"
    assert {file.name for file in tmp_path.rglob("*")} - {"site.lock"} == {"backups", "rainbow.sqlite3"}


def test_an_older_version_refuses_a_newer_database_and_names_the_backup(tmp_path, migrated):
    site = Site(tmp_path, {})
    site.take_database(migrated)
    suitable = site.run("backup").stdout.strip()
    with closing(sqlite3.connect(tmp_path / "data/rainbow.sqlite3")) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_x', '2030-01-01')"
        )
    site.run("backup").check_returncode()
    for command in (["serve", "--port", str(site.ports[0])], ["migrate"]):
        refused = site.run(*command)
        assert (refused.returncode, "newer version" in refused.stderr) == (1, True)
        assert refused.stderr.strip().endswith(f"restore {suitable}")
    assert site.run("restore", suitable).returncode == site.run("migrate").returncode == 0
