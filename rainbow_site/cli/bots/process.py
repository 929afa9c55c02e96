"""One bot in a process of its own, which may be slow, noisy or broken in any way."""

import json
import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from rainbow_site.cli.bots import launching

START_SECONDS = 10.0
LONGEST_LINE, LONGEST_ANSWER = 4096, 2**20

_ENDED, _TOO_LONG = object(), object()


class Broken(Exception):
    """Reads on from the bot's name: "crashed with…"."""

    def __init__(self, cause: str, details: Sequence[str] = (), hung: bool = False) -> None:
        super().__init__(cause)
        self.details, self.hung = details, hung


class BotProcess:
    def __init__(
        self, path: Path, running: launching.Running, seed: int, show: Callable[[str], None]
    ) -> None:
        """`show` gets each line that the bot prints. Raises Broken."""
        self._seconds, self._show = running.seconds, show
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._last_words: deque[str] = deque(maxlen=10)
        self._stray_line = ""
        self._path = path = path.absolute()
        try:
            self.hosted = launching.is_hosted(path)
            if cause := launching.misnamed(path):
                raise Broken(cause)
            self._process = subprocess.Popen(
                launching.command_for(path, running.python, seed),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=path.parent,
                env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"},
                start_new_session=True,  # so that its children can be ended with it
            )
        except OSError as error:
            raise Broken(f"could not start: {launching.why_not_started(error)}") from None
        # A program does not say when it is ready, so its first answer may take longer.
        self._allowance = max(START_SECONDS, self._seconds)
        # Threads do all the reading and writing, since either can block for ever.
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()
        Thread(target=self._converse, daemon=True).start()

    def wait_until_ready(self) -> None:
        if self.hosted:
            self._exchange(b"", self._allowance, "did not finish loading")
            self._allowance = 0.0

    def ask(self, question: dict[str, Any]) -> object:
        lapse = "did not start and give a move" if self._allowance else "gave no move"
        seconds, self._allowance = self._seconds + self._allowance, 0.0
        answer = self._exchange(f"{json.dumps(question)}\n".encode(), seconds, lapse)
        return answer.get("move") if self.hosted and answer else answer

    def close(self) -> None:
        if self._process.returncode is not None:
            return
        # Only here is it waited for, so its id cannot have passed to another process.
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._questions.put(None)
        self._listener.join(1)

    def _exchange(self, line: bytes, seconds: float, lapse: str) -> Any:
        self._stray_line = ""
        self._questions.put(line)
        try:
            answer = self._answers.get(timeout=seconds)
        except Empty:
            self.close()
            cause = f"{lapse} within the time limit of {seconds:g} s.{self._advice()}"
            raise Broken(cause, hung=True) from None
        if answer is _TOO_LONG:
            self.close()
            raise Broken('gave an answer of over 1 MB. Return just one of view["moves"].')
        if answer is _ENDED:
            self._listener.join(1)
            self.close()
            cause = f"ended without giving a move (exit status {self._process.returncode}).{self._advice()}"
            raise Broken(cause, list(self._last_words))
        if self.hosted and answer and "error" in answer:
            raise Broken(answer["error"], answer.get("details", ()))
        return answer

    def _advice(self) -> str:
        if not self.hosted and (advice := launching.line_end_advice(self._path)):
            return advice
        if self._stray_line:
            return f" It wrote {self._stray_line!r:.80}, which is not a JSON object."
        return "" if self.hosted else " It must answer every line with a line, and flush its output."

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        with suppress(OSError), stdout, stdin:
            while (question := self._questions.get()) is not None:
                stdin.write(question)
                stdin.flush()
                self._answers.put(self._read_answer(stdout))
        self._answers.put(_ENDED)

    def _read_answer(self, stdout: IO[bytes]) -> object:
        while line := stdout.readline(LONGEST_ANSWER):
            if len(line) == LONGEST_ANSWER:
                return _TOO_LONG
            with suppress(ValueError, RecursionError):
                if isinstance(answer := json.loads(line), dict | None):
                    return answer
            self._stray_line = _text(line[:LONGEST_LINE])
            self._show(self._stray_line)
        return _ENDED

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stderr:
            while line := stderr.readline(LONGEST_LINE):
                self._last_words.append(text := _text(line))
                self._show(text)


@contextmanager
def ending_tidily() -> Iterator[None]:
    """Bots hear no signal meant for us, so `kill` and a closed terminal must unwind as Ctrl-C does."""
    signals = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    usual = [each for each in signals if signal.getsignal(each) == signal.SIG_DFL]  # `nohup` still holds
    for each in usual:
        signal.signal(each, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in usual:
            signal.signal(each, signal.SIG_DFL)


def _text(line: bytes) -> str:
    return line.decode(errors="replace").rstrip()
