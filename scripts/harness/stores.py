"""A PostgreSQL and a Redis of our own, on free ports, gone afterwards.

As a command, runs another with their addresses in TEST_DATABASE_URL and TEST_REDIS_URL.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from scripts.harness.processes import Process, accepts, free_port, wait_until

MISSING = "This needs PostgreSQL and Redis installed. On Debian: apt-get install postgresql redis-server"


@dataclass
class Stores:
    postgres: Process
    redis: Process
    database_url: str
    redis_url: str

    @property
    def environment(self) -> dict[str, str]:
        return {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis_url}


def postgres_folder() -> Path | None:
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(initdb).resolve().parent if initdb else None


def are_installed() -> bool:
    return bool(postgres_folder() and shutil.which("redis-server"))


@contextmanager
def own_stores() -> Iterator[Stores]:
    if not are_installed():
        sys.exit(MISSING)
    with TemporaryDirectory(prefix="rainbow-stores-") as name, ExitStack() as running:
        folder, port, redis_port = Path(name), free_port(), free_port()
        url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        redis = ["redis-server", "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""]
        stores = Stores(
            _Postgres(folder, port, url),
            Process(redis, folder / "redis.log", lambda: accepts(redis_port), cwd=folder),
            url,
            f"redis://127.0.0.1:{redis_port}/0",
        )
        for process in (stores.postgres, stores.redis):
            running.callback(process.stop)
            process.start()
        yield stores


class _Postgres(Process):
    def __init__(self, folder: Path, port: int, url: str) -> None:
        programs, self.data = postgres_folder() or Path(), folder / "data"
        popen: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(folder, "postgres")
            popen["user"] = "postgres"
        initdb = [
            programs / "initdb",
            "-D",
            self.data,
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]
        subprocess.run([*map(str, initdb), "--no-sync"], check=True, capture_output=True, **popen)
        command = [programs / "postgres", "-D", self.data, "-h", "127.0.0.1", "-p", port, "-k", ""]
        super().__init__(list(map(str, command)), folder / "postgres.log", lambda: _answers(url), **popen)

    def kill(self) -> None:
        backends = self.handle.children(recursive=True)
        super().kill()
        # A new server will not start while an old backend still holds the shared memory.
        wait_until(
            lambda: not any(b.is_running() and b.status() != "zombie" for b in backends), "backends to end"
        )


def _answers(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=2).close()
    except psycopg.OperationalError:
        return False
    return True


if __name__ == "__main__":
    with own_stores() as started:
        addresses = {f"TEST_{name}": value for name, value in started.environment.items()}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses, check=False).returncode)
