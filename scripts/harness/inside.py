"""Set-up and checks that need the site's database. `call` runs one in a process with the site's settings."""

import json
import sys
from importlib import import_module
from typing import Any

from rainbow_site.cli.management import start_django
from scripts.harness.site import Site


def call(site: Site, function: str, **arguments: Any) -> Any:
    """`function` is a dotted name under `scripts`. Its arguments and result are JSON."""
    done = site.execute([sys.executable, "-m", "scripts.harness.inside", function, json.dumps(arguments)])
    if done.returncode:
        raise ChildProcessError(done.stderr)
    return json.loads(done.stdout)


if __name__ == "__main__":
    start_django()
    module, _, name = sys.argv[1].rpartition(".")
    print(json.dumps(getattr(import_module(f"scripts.{module}"), name)(**json.loads(sys.argv[2]))))
