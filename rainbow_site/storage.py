"""The embedded database as a file: its lock, its backups and putting one back."""

import logging
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock, Timeout

from rainbow_site.invocation import quoted

OWN_APPS = ("accounts", "games")

logger = logging.getLogger(__name__)


def database_file() -> Path:
    if not settings.EMBEDDED:
        raise CommandError("this is for the embedded database. For PostgreSQL, use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_not_newer() -> None:
    """Older code would fail on a newer database, or spoil it."""
    if not _is_newer(MigrationRecorder(connection).applied_migrations()):
        return
    way_back = "restore the backup that you made before upgrading"
    if settings.EMBEDDED and (backup := next(filter(_opens_here, reversed(backups())), None)):
        way_back = f"run: {settings.COMMAND} restore {quoted(str(backup))}"
    raise CommandError(
        "the database comes from a newer version of Rainbow. Install that version again. "
        f"Or, to go back and lose what was played since, {way_back}"
    )


def _is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    return any(app in OWN_APPS for app, _ in applied - MigrationLoader(None).disk_migrations.keys())


def _opens_here(backup: Path) -> bool:
    with suppress(sqlite3.Error), closing(_open(backup)) as database:
        return not _is_newer(database.execute("SELECT app, name FROM django_migrations"))
    return False


def is_in_use() -> bool:
    with suppress(CommandError), exclusive_use(patience=0):
        return False
    return True


@contextmanager
def exclusive_use(folder: Path | None = None, patience: float = 1) -> Iterator[None]:
    """Held by a running site. The system frees it when the process dies, however it dies."""
    folder = folder or settings.DATA_DIR
    lock = FileLock(folder / "site.lock")
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        raise CommandError(f"the site is running on {folder}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def serving() -> Iterator[None]:
    """Holds the database for a running site, and afterwards leaves all of it in the one file."""
    with exclusive_use():
        try:
            yield
        finally:
            checkpoint(database_file())


def checkpoint(database: Path) -> None:
    """SQLite does this when the last connection closes, but threads keep theirs to the end."""
    try:
        with closing(_open(database, "rw")) as writer:
            busy, *_ = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        fault = "another program is using it" if busy else ""
    except sqlite3.Error as error:
        fault = str(error)
    if fault and Path(f"{database}-wal").exists():
        logger.warning("Part of %s is still in its -wal file (%s). Keep the two together.", database, fault)


def backups(label: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted((settings.DATA_DIR / "backups").glob(f"????????-??????-??????-{label}.sqlite3"))


def backup_path(label: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    try:
        folder.mkdir(exist_ok=True)
    except OSError:
        raise CommandError(f"cannot use {folder}. If it is a link to another disk, plug that in.") from None
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.sqlite3"


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even of a database that is being written. It appears whole or not at all."""
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(_open(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"cannot copy {source} to {target}: {error}") from None
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{partial}{suffix}").unlink()


def check_not_empty(path: Path) -> None:
    if not path.is_file():
        raise CommandError(f"there is no database at {path}.")
    try:
        with closing(_open(path)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            kept = tables & {"accounts_user", "games_match"}
            if any(database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in kept):
                return
    except sqlite3.Error as error:
        raise CommandError(f"{path} is not a Rainbow database: {error}.") from None
    raise CommandError(
        f"{path} has no players and no games. If it was copied from a site that was running or had been "
        "killed, they are in the -wal file beside the original: "
        f"make the copy with `{settings.COMMAND} backup`."
    )


def check_backup(path: Path) -> None:
    try:
        with closing(_open(path)) as backup:
            whole = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise CommandError(f"{path} is not a Rainbow database: {error}.") from None
    if not whole or ("games", "0001_initial") not in applied:
        raise CommandError(f"{path} is damaged, or is not a Rainbow database.")
    if _is_newer(applied):
        raise CommandError(f"{path} comes from a newer version of Rainbow. Upgrade first.")


def restore(backup: Path) -> Path | None:
    """Replaces the database, and returns where the old one went."""
    database = database_file()
    with exclusive_use():
        check_backup(backup)
        connection.close()
        old = backup_path("before-restore") if database.exists() else None
        incoming = database.with_name("restoring.sqlite3")
        try:
            copy_database(backup, incoming)
            if old:
                _copy_files(database, old)
            for suffix in ("-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
        return old


def _copy_files(database: Path, target: Path) -> None:
    """Byte for byte, so that a damaged database is kept too. The target may be on another disk."""
    parts = {Path(f"{database}{suffix}"): Path(f"{target}{suffix}") for suffix in ("-wal", "")}
    try:
        for part in filter(Path.exists, parts):
            parts[part].touch(mode=0o600)
            shutil.copyfile(part, parts[part])
    except OSError as error:
        for copy in parts.values():
            with suppress(OSError):
                copy.unlink()
        cause = f"cannot keep the present database in {target.parent} ({error.strerror})"
        raise CommandError(f"{cause}, so nothing was restored.") from None


def _open(path: Path, mode: str = "ro") -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)
