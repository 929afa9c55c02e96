"""The site, started as a host would start it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.harness.processes import Process, free_port

ROOT = Path(__file__).parents[2]
RAINBOW = (sys.executable, "-m", "rainbow_site")
HOST_SETTINGS = ("RAINBOW_", "GOOGLE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")


def bare_environment() -> dict[str, str]:
    """Without the settings of any real site on this machine."""
    dropped = (*HOST_SETTINGS, "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)}


def answers(port: int, path: str = "/healthz") -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


class Site:
    """One `serve` process, or with `webs`, that many web processes, a worker and beat."""

    def __init__(
        self, folder: Path, settings: Mapping[str, str], webs: int = 0, command: Sequence[str] = RAINBOW
    ) -> None:
        self.folder, self.command = folder, command
        self.clock_file = folder / "clock"  # for `stepped.COMMAND`
        own = {"RAINBOW_DATA_DIR": str(folder / "data"), "CLOCK_FILE": str(self.clock_file)}
        self.environment = bare_environment() | own | dict(settings)
        self.ports = [free_port() for _ in range(webs or 1)]
        self.url = f"http://127.0.0.1:{self.ports[0]}"
        self.cwd = ROOT if "-m" in command else folder
        self.parts: dict[str, Process] = {}
        for number, port in enumerate(self.ports):
            self._add(f"web{number}", ["web" if webs else "serve", "--port", str(port)])
            self.parts[f"web{number}"].ready = partial(answers, port)
        for name in ("worker", "beat") if webs else ():
            self._add(name, [name])
            self.parts[name].ready = partial(self.parts[name].has_said, "is running")

    def take_database(self, database: Path) -> None:
        (self.folder / "data").mkdir(exist_ok=True)
        shutil.copy(database, self.folder / "data/rainbow.sqlite3")

    def start(self) -> None:
        if "worker" in self.parts:
            self.run("migrate").check_returncode()
        for part in self.parts.values():
            part.launch()
        for part in self.parts.values():
            part.wait_ready()

    def stop(self) -> None:
        for part in self.parts.values():
            part.stop()

    def run(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        return self.execute([*self.command, *arguments])

    def execute(self, command: Sequence[str]) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            check=False,
            timeout=1800,
        )

    def logs(self) -> str:
        return "".join(part.log.read_text() for part in self.parts.values() if part.log.exists())

    def _add(self, name: str, arguments: list[str]) -> None:
        log = self.folder / f"{name}.log"
        self.parts[name] = Process([*self.command, *arguments], log, env=self.environment, cwd=self.cwd)


@contextmanager
def running_site(
    settings: Mapping[str, str], webs: int = 0, command: Sequence[str] = RAINBOW, database: Path | None = None
) -> Iterator[Site]:
    with TemporaryDirectory(prefix="rainbow-site-") as folder:
        site = Site(Path(folder), settings, webs, command)
        if database:
            site.take_database(database)
        try:
            site.start()
            yield site
        finally:
            site.stop()
