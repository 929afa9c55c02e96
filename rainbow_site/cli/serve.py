"""`rainbow serve`: the whole site in one process."""

import argparse
import socket
import sys

import segno
from django.conf import settings
from django.contrib.auth import get_user_model

from rainbow_site import runtime
from rainbow_site.cli.arguments import between
from rainbow_site.cli.management import start_django


def serve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="rainbow serve", description="Run the whole site in one process.")
    parser.add_argument("--port", type=between(1, 65535), default=8000)
    parser.add_argument("--lan", action="store_true", help="let other devices on this network connect")
    args = parser.parse_args(arguments)
    start_django()
    listener = runtime.listen("0.0.0.0" if args.lan else "127.0.0.1", args.port)
    lan_url = open_to_network(args.port) if args.lan else ""
    runtime.run_everything(listener, on_ready=lambda: announce(args.port, lan_url))
    return 0


def open_to_network(port: int) -> str:
    address, name = network_address(), socket.gethostname()
    settings.ALLOWED_HOSTS += [address, name, f"{name}.local"]
    url = f"http://{address}:{port}"
    # Room links and QR codes must work on the other devices, even if the host browses 127.0.0.1.
    settings.PUBLIC_URL = settings.PUBLIC_URL or url
    return url


def network_address() -> str:
    """The address of the default route. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            sys.exit("rainbow: this machine is not on a network, so --lan has no address to offer.")
        return str(probe.getsockname()[0])


def announce(port: int, lan_url: str) -> None:
    print(f"Rainbow is at http://127.0.0.1:{port}/ (Ctrl-C stops it)")
    if lan_url:
        print(f"On this network: {lan_url}/")
        segno.make_qr(lan_url).terminal(compact=True)
    if not get_user_model().objects.filter(is_superuser=True).exists():
        print(
            "To make an admin, run `rainbow createsuperuser` (in a clone: `scripts/rainbow createsuperuser`)."
        )
    sys.stdout.flush()
