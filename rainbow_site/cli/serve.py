"""`rainbow serve`: the whole site in one process."""

import argparse
import io
import signal
import sys
import threading
import webbrowser
from collections.abc import Sequence
from ipaddress import ip_address

import segno
from django.conf import settings
from django.contrib.auth import get_user_model

from rainbow_site import addresses, listening, runtime, storage
from rainbow_site.addresses import Address, http_url
from rainbow_site.cli.arguments import address, between, word
from rainbow_site.cli.management import start_django


def serve(arguments: list[str]) -> int:
    args = _parse(arguments)
    start_django()
    if args.open and settings.EMBEDDED and storage.is_in_use():
        print("Rainbow is already running.")
        webbrowser.open(http_url("127.0.0.1", args.port))
        return 0
    _stop_cleanly_on_signals()
    listeners = listening.listen(args.bind, args.port)
    bound = ip_address(listeners[0].getsockname()[0])
    others = []
    if args.in_container:
        settings.IN_CONTAINER = True
    elif bound.is_unspecified:
        others = open_to_network(args.port, args.lan_address, ipv6=len(listeners) > 1)
    elif not bound.is_loopback:
        _share(http_url(args.bind, args.port))
    here = "127.0.0.1" if bound.is_unspecified else args.bind

    def on_ready() -> None:
        announce(here, args.port, others)
        if args.open:  # on a thread, as some browsers return only when they close
            threading.Thread(target=webbrowser.open, args=[http_url(here, args.port)], daemon=True).start()

    runtime.run_everything(listeners, on_ready)
    return 0


def open_to_network(port: int, choice: str | None = None, ipv6: bool = True) -> list[Address]:
    """Accepts each of the machine's addresses and shares one. Returns the others."""
    found = [each for each in addresses.network_addresses() if ipv6 or ":" not in each.host]
    names = addresses.machine_names()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *(each.host for each in found), *names]
    if not found and not settings.PUBLIC_URL:
        sys.exit("rainbow: this machine is not on a network. Join one or start a hotspot, then try again.")
    offered = [*found, *map(Address, names[:1])]
    if not offered:
        return []
    shown = _chosen(offered, choice) if choice else offered[0]
    _share(http_url(shown.host, port))
    others = [each for each in offered if each != shown]
    if settings.LAN_URL == settings.PUBLIC_URL:  # a site with a public address shows strangers no others
        settings.OTHER_LAN_URLS = [http_url(each.host, port) for each in others]
    return others


def announce(here: str, port: int, others: Sequence[Address] = ()) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows code page may lack the QR code's blocks, or an adapter's name.
        sys.stdout.reconfigure(errors="replace")
    print(f"Rainbow is at {http_url(here, port)}/ (Ctrl-C stops it)")
    if settings.PUBLIC_URL != settings.LAN_URL:
        print(f"Its public address is {settings.PUBLIC_URL}/")
    if settings.LAN_URL:
        print(f"On this network: {settings.LAN_URL}/")
        segno.make_qr(settings.LAN_URL).terminal(compact=True)
        if others:
            print("It is also at these. To put one in links and QR codes, name it with --lan-address.")
        for other in others:
            print(f"  {http_url(other.host, port)}/  {other.adapter}".rstrip())
    if not get_user_model().objects.filter(is_superuser=True).exists():
        print(f"To make an admin, run: {settings.COMMAND} createsuperuser")
    sys.stdout.flush()


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rainbow serve", description="Run the whole site in one process.")
    parser.add_argument("--port", type=between(1, 65535), default=8000)
    parser.add_argument("--lan", action="store_true", help="let other devices on this network connect")
    parser.add_argument(
        "--lan-address",
        metavar="ADDRESS",
        help="as --lan, and put this address, adapter or .local name in links and QR codes",
    )
    parser.add_argument("--bind", type=address, metavar="ADDRESS", help="listen only here, such as ::1")
    parser.add_argument("--open", action="store_true", help="open the site in this machine's browser")
    parser.add_argument(
        "--in-container",
        action="store_true",
        help="listen on every address, but put none in links: other devices come through RAINBOW_URL",
    )
    args = parser.parse_args(arguments)
    lan = args.lan or args.lan_address
    if lan and args.bind:
        parser.error("--lan listens on every address, so it cannot go with --bind")
    args.bind = args.bind or (listening.EVERYWHERE if lan or args.in_container else "127.0.0.1")
    return args


def _chosen(offered: list[Address], choice: str) -> Address:
    # An address may be pasted as it was printed.
    typed = word(choice).removeprefix("http://").rstrip("/")
    for each in offered:
        spellings = (each.host, each.host.strip("[]"), word(each.adapter))
        if typed in spellings or typed.rpartition(":")[0] == each.host:
            return each
    known = ", ".join(each.host for each in offered)
    sys.exit(f"rainbow: --lan-address {choice} is not this machine's. Choose from {known}.")


def _share(url: str) -> None:
    # With an https address, cookies do not travel over plain HTTP, so only the proxy's way in works.
    if not settings.SECURE_SSL_REDIRECT:
        settings.LAN_URL = url
        # Room links and QR codes must work on the other devices, even if the host browses 127.0.0.1.
        settings.PUBLIC_URL = settings.PUBLIC_URL or url


def _stop_cleanly_on_signals() -> None:
    # Until Twisted takes it over.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The terminal's window is closed. Windows has no such signal, and nohup ignores it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
