"""`rainbow web`, `rainbow worker` and `rainbow beat`: the three kinds of production process."""

import argparse
import sys

from django.conf import settings
from prometheus_client import start_http_server

from rainbow_site import listening, runtime
from rainbow_site.addresses import url_host
from rainbow_site.cli.arguments import address, between
from rainbow_site.cli.management import start_django


def web(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="rainbow web", description="Serve pages and sockets.")
    parser.add_argument("--bind", type=address, default="127.0.0.1", metavar="ADDRESS")
    parser.add_argument("--port", type=between(1, 65535), default=8000)
    args = parser.parse_args(arguments)
    _start("web")
    listeners = listening.listen(args.bind, args.port)
    runtime.run_web(listeners, lambda: print(f"Listening on {url_host(args.bind)}:{args.port}", flush=True))
    return 0


def worker(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="rainbow worker", description="Run CPU turns and timers.")
    parser.add_argument("--metrics-port", type=between(1, 65535), help="serve timer metrics, with no token")
    parser.add_argument("--metrics-bind", default="127.0.0.1", metavar="ADDRESS")
    args = parser.parse_args(arguments)
    _start("worker")
    if args.metrics_port:
        try:
            start_http_server(args.metrics_port, args.metrics_bind)
        except OSError as error:
            sys.exit(f"rainbow: cannot serve metrics on port {args.metrics_port}: {error.strerror}.")
    print("The worker is running.", flush=True)
    runtime.run_worker()
    return 0


def beat(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="rainbow beat", description="Start the periodic tasks.").parse_args(
        arguments
    )
    _start("beat")
    print("Beat is running.", flush=True)
    runtime.run_beat()
    return 0


def _start(command: str) -> None:
    start_django()
    if settings.EMBEDDED:
        sys.exit(
            f"rainbow: `{command}` needs DATABASE_URL and REDIS_URL. "
            f"Without them, use `{settings.COMMAND} serve`."
        )
    runtime.check_stores()
    runtime.check_migrated()
