"""What rainbow_site/compat relies on in its libraries. Daphne's part is in test_bodies and test_listening."""

import asyncio
import re
import sys
import threading
import time
import tomllib
from importlib.metadata import packages_distributions
from unittest.mock import patch

from django.http import HttpResponse
from django.test import AsyncRequestFactory
from kombu.connection import Connection
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rainbow_site.celery import app
from rainbow_site.compat import celery_runtime
from rainbow_site.compat.django_handler import OneHopHandler
from scripts.harness.site import ROOT, Site
from tests.hosting.loops import run

OWN = ("accounts", "games", "rainbow_site")


def test_every_library_that_the_source_imports_is_declared():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    declared = {canonicalize_name(Requirement(line).name) for line in required}
    sources = [path for package in OWN for path in (ROOT / package).rglob("*.py")]
    imported = {
        name for path in sources for name in re.findall(r"^(?:from|import) (\w+)", path.read_text(), re.M)
    }
    providers = packages_distributions()
    # psycopg's pool comes with an extra of psycopg.
    for name in imported - {*OWN, *sys.stdlib_module_names, "psycopg_pool"}:
        assert declared & set(map(canonicalize_name, providers[name])), name


def test_a_form_is_read_even_if_its_visitor_goes_before_the_view_begins(settings):
    settings.MIDDLEWARE = [f"{__name__}.slow_reader"]
    request = AsyncRequestFactory().post("/", "do=leave", content_type="application/x-www-form-urlencoded")

    async def ask_and_go():
        asking = asyncio.create_task(OneHopHandler().get_response_async(request))
        await asyncio.sleep(0.01)
        asking.cancel()
        await asyncio.wait([asking])
        return request.was_read

    assert run(ask_and_go()) == "leave"


def slow_reader(get_response):
    def read(request):
        time.sleep(0.1)
        request.was_read = request.POST["do"]
        return HttpResponse()

    return read


def test_every_middleware_runs_on_one_thread_off_the_loop(settings):
    settings.MIDDLEWARE = [f"{__name__}.noting_thread"] * 2
    request = AsyncRequestFactory().get("/manifest.webmanifest")
    request.threads = []

    async def ask():
        return await OneHopHandler().get_response_async(request), threading.get_ident()

    response, loop_thread = run(ask())
    assert (response.status_code, len(request.threads), len(set(request.threads) - {loop_thread})) == (
        200,
        2,
        1,
    )


def noting_thread(get_response):
    return lambda request: request.threads.append(threading.get_ident()) or get_response(request)


def test_the_worker_reconnects_through_the_class_that_does_not_back_off():
    with patch.object(Connection, "ensure_connection") as ensure:
        app.connection_for_read().ensure_connection(interval_step=2)
    assert ensure.call_args.kwargs == {"interval_start": 1, "interval_step": 0}


def test_beat_asks_adjust_how_long_to_sleep():
    scheduler = celery_runtime.SleepingScheduler(app)
    with patch.object(scheduler, "adjust", return_value=0.123), patch.object(scheduler, "is_due") as is_due:
        is_due.return_value = (False, 1)
        assert scheduler.tick() == 0.123


def test_a_worker_in_a_thread_stops_when_asked(tmp_path, migrated):
    program = """from threading import Thread
from rainbow_site import runtime
worker = Thread(target=runtime._worker().start, daemon=True)
worker.start()
worker.join(1)
was_running = worker.is_alive()
runtime.ask_worker_to_stop()
worker.join(30)
print(was_running, worker.is_alive())"""
    site = Site(tmp_path, {})
    site.take_database(migrated)
    assert site.run("shell", "-v0", "-c", program).stdout == "True False\n"
