"""A child process that can be killed and started again."""

import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

START_SECONDS = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition: Callable[[], object], what: str, seconds: float = START_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)


def cpu_seconds(process: psutil.Process) -> float:
    """Of a process and its children, those that have ended included."""
    total = 0.0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(member.cpu_times()[:4])
    return total


class Process:
    def __init__(
        self, command: list[str], log: Path, ready: Callable[[], object] = lambda: True, **popen: Any
    ) -> None:
        self.command, self.log, self.ready, self.popen = command, log, ready, popen
        self.log_start = 0
        self.child: subprocess.Popen[bytes] | None = None

    @property
    def handle(self) -> psutil.Process:
        assert self.child
        return psutil.Process(self.child.pid)

    def has_said(self, words: str) -> bool:
        """Since it was last launched."""
        return words.encode() in self.log.read_bytes()[self.log_start :]

    def launch(self) -> None:
        with self.log.open("ab") as log:
            self.log_start = log.tell()
            self.child = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.popen
            )

    def wait_ready(self) -> None:
        wait_until(lambda: self._require_alive() and self.ready(), self.log.stem)

    def start(self) -> None:
        self.launch()
        self.wait_ready()

    def kill(self) -> None:
        """Signal 9, to the process and its own children."""
        assert self.child
        self.handle.suspend()  # so that it starts no more
        for member in (*self.handle.children(recursive=True), self.handle):
            with suppress(psutil.Error):
                member.kill()
        self.child.wait()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """SIGSTOP, to the process and its own children."""
        self.handle.suspend()
        members = [self.handle, *self.handle.children(recursive=True)]
        try:
            for member in members:
                with suppress(psutil.Error):
                    member.suspend()
            yield
        finally:
            for member in members:
                with suppress(psutil.Error):
                    member.resume()

    def stop(self) -> int | None:
        """As Ctrl-C does. Returns the exit status."""
        if self.child and self.child.poll() is None:
            self.child.send_signal(signal.SIGINT)
            try:
                self.child.wait(10)
            except subprocess.TimeoutExpired:
                self.kill()
        return self.child.returncode if self.child else None

    def _require_alive(self) -> bool:
        if self.child is None or self.child.poll() is not None:
            raise ChildProcessError(f"{self.log.stem} has exited:\n{self.log.read_text()[-2000:]}")
        return True
