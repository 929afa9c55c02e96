import socket
from typing import Any

from django.core.management.commands import runserver

from rainbow_site import runtime
from rainbow_site.cli.serve import announce


class Command(runserver.Command):
    help = "Like `rainbow serve`, but restarts when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        listener: socket.socket = runtime.listen(self.addr, int(self.port))
        runtime.run_everything(listener, on_ready=lambda: announce(int(self.port), ""))
