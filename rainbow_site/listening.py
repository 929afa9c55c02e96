"""Opens the sockets that a web process listens on."""

import errno
import socket
import sys
from contextlib import suppress

from django.conf import settings

from rainbow_site.addresses import url_host

EVERYWHERE = "::"
# macOS refuses the first, though it reports no hard limit.
OPEN_FILES = (65_536, 10_240)


def listen(address: str, port: int) -> list[socket.socket]:
    """Also lets requests name the address. `::` means IPv4 too."""
    raise_open_files_limit()
    # Not one socket for both, which would give IPv4 visitors IPv6 addresses.
    both = ["0.0.0.0", *(["::"] if socket.has_dualstack_ipv6() else [])]
    listeners = [_listen(each, port) for each in (both if address == EVERYWHERE else [address])]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, url_host(address)]
    return listeners


def raise_open_files_limit() -> None:
    """Each connection is an open file, and macOS starts a process with 256."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and soft < allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=1024)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        flag = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--bind"
        sys.exit(f"rainbow: cannot listen on {address}, port {port} ({reason}). Choose another with {flag}.")
    # Connections inherit this. Without it, a push can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
