"""How a bot's file is run, and the usual reasons why it does not."""

import errno
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

_HOST = str(Path(__file__).with_name("host.py"))
_HEAD_BYTES = 4096
_HIDDEN_ENDING = "Notepad adds that ending, and Windows hides it. Rename the file so that it ends in .py."


@dataclass(frozen=True)
class Running:
    """What the command line says about running bots."""

    seconds: float  # for a move
    python: str

    @property
    def flags(self) -> list[str]:
        """For a command that tries a fault again."""
        return [] if self.python == str(Path(sys.executable).absolute()) else ["--python", self.python]


def is_hosted(path: Path) -> bool:
    """A script that can run by itself, and has no `choose`, is a program like any other."""
    if path.suffix.lower() != ".py":
        return False
    has_choose = re.search(rb"^(def |from .* import .*)?\bchoose\b", path.read_bytes(), re.MULTILINE)
    return not _interpreter(path) or bool(has_choose)


def command_for(path: Path, python: str, seed: int) -> list[str]:
    if is_hosted(path):
        return [python, "-u", "-B", "-X", "utf8", _HOST, str(path), str(seed)]
    interpreter = _interpreter(path)
    if interpreter and sys.platform == "win32":  # which has no /usr/bin, and whose python3 opens a shop
        name, *flags = [PurePosixPath(interpreter[0]).name, *interpreter[1:]]
        name, *flags = flags[0].split() if name == "env" and flags else [name, *flags]
        interpreter = [python if name.startswith("python") else name, *flags]
    return [*interpreter, str(path)]


def misnamed(path: Path) -> str:
    """Why a file that is named as a bot cannot be one, if its ending is the cause."""
    if path.name.lower().endswith(".py.txt") and not _interpreter(path):
        return f"is saved as text, with .txt after .py. {_HIDDEN_ENDING}"
    return ""


def why_missing(path: Path) -> str:
    if path.is_dir():
        return "is a folder: name the files in it"
    if Path(f"{path}.txt").is_file():
        return f"is not a file, but {path.name}.txt is. {_HIDDEN_ENDING}"
    return "is not a file"


def why_not_started(error: OSError) -> str:
    return {
        errno.EACCES: "it is neither a readable .py file nor executable (try chmod +x).",
        errno.ENOEXEC: "it is not a program. A script needs a first line such as #!/bin/sh.",
        errno.ENOENT: "the program on its #! line was not found.",
    }.get(error.errno or 0, f"{error.strerror}.")


def line_end_advice(path: Path) -> str:
    with path.open("rb") as file:
        is_shell_script_in_crlf = re.match(rb"(\xef\xbb\xbf)?#!.*\b\w*sh\b.*\r\n", file.readline(_HEAD_BYTES))
    advice = " It has Windows line ends (CRLF), which a shell cannot read. Save it again with LF."
    return advice if is_shell_script_in_crlf else ""


def _interpreter(path: Path) -> list[str]:
    """That of an executable's #! line, which the system cannot read if a Windows editor saved it."""
    if not path.is_file() or not os.access(path, os.X_OK):
        return []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        line = file.readline(_HEAD_BYTES)
    return line[2:].strip().split(maxsplit=1) if line.startswith("#!") else []
