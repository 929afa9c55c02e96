import pytest
from filelock import FileLock

from scripts.harness.site import Site


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, worker_id):
    """An empty database, made once for all workers. It spares a site most of its first start."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "migrated"
    database = folder / "copy.sqlite3"
    with FileLock(folder.with_suffix(".lock")):
        if not database.exists():
            site = Site(folder, {})
            site.run("migrate").check_returncode()
            site.run("backup", str(database)).check_returncode()
    return database
