"""The `rainbow` command. Imports are late so that the record commands start without Django."""

import os
import signal
import sys
from importlib import import_module
from importlib.metadata import version

from rainbow_site.invocation import own_command

COMMANDS = {
    "serve": ("serve", "run the whole site in one process"),
    "replay": ("replay", "check game records and print where they stand"),
    "advise": ("advise", "print a CPU's move, or the exact odds, for a record's last position"),
    "review": ("review", "grade each seat of a record, and show the moments that mattered"),
    "arena": ("arena", "play CPUs and your own bots against each other"),
    "web": ("production", "production: run one web process"),
    "worker": ("production", "production: run one task worker"),
    "beat": ("production", "production: run the scheduler"),
}
SERVERS = ("serve", "production")
INTERRUPTED = 130


def main() -> int:
    name, *arguments = sys.argv[1:] or ["--help"]
    # The networks are tiny, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rainbow_site.settings")
    try:
        if name in ("-h", "--help"):
            print(_usage())
        elif name == "--version":
            print(version("rainbow-games"))
        elif name in COMMANDS:
            if COMMANDS[name][0] in SERVERS:
                # A script starts background jobs with SIGINT ignored, and Twisted would leave it so.
                signal.signal(signal.SIGINT, signal.default_int_handler)
                import_module(f"{__name__}.management").load_settings()
            return int(getattr(import_module(f"{__name__}.{COMMANDS[name][0]}"), name)(arguments))
        else:
            import_module(f"{__name__}.management").manage(sys.argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _usage() -> str:
    listed = {name: purpose for name, (_, purpose) in COMMANDS.items()} | {
        "verify": "check stored games, results and ratings against the logs",
        "rebuild": "remake snapshots, results and ratings from the logs",
        "backup": "copy the embedded database, even while games run",
        "restore": "put a backup back",
        "transfer": "copy an embedded database into PostgreSQL",
        "unconnected": "list the accounts that have not connected Google",
    }
    rows = "\n".join(f"  {name:<12} {purpose}" for name, purpose in listed.items())
    own = own_command()
    return f"usage: {own} COMMAND [--help]\n\n{rows}\n\nAny Django command works too: see `{own} help`."
