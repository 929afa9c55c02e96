from typing import Any

from django.core.management.commands import runserver

from rainbow_site import listening, runtime
from rainbow_site.cli.serve import announce


class Command(runserver.Command):
    help = "Like `rainbow serve`, but restarts when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        listeners = listening.listen(self.addr, int(self.port))
        runtime.run_everything(listeners, on_ready=lambda: announce(self.addr, int(self.port)))
