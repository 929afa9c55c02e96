"""A real server and worker, on the same database as the tests, so that a test can set up any position."""

import os

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from playwright.sync_api import expect

from scripts.harness.seating import session_of
from scripts.harness.site import running_site

PHONE = {"width": 390, "height": 844}
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def site(django_db_setup, django_db_blocker):
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "TEST_SERVER": "1",
        "TEST_DATABASE_NAME": str(connection.settings_dict["NAME"]),
        "RAINBOW_SECRET_KEY": settings.SECRET_KEY,
        "RAINBOW_CPU_DELAY": "0.02",
    }
    if settings.EMBEDDED:
        # A push cannot cross from this process to that one. On Redis it can, and nothing covers for it.
        environment["TEST_CATCH_UP_SECONDS"] = "1"
    else:
        environment |= {"DATABASE_URL": os.environ["DATABASE_URL"], "REDIS_URL": settings.REDIS_URL}
    with django_db_blocker.unblock():
        with running_site(environment, webs=0 if settings.EMBEDDED else 2) as running:
            yield running
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def visit(site, chromium):
    """Opens a page in a browser of its own. Any script error or CSP violation fails the test."""
    contexts, problems = [], []

    def open_page(user=None, path="/", **options):
        port = site.ports[len(contexts) % len(site.ports)]
        options = {"viewport": PHONE, "reduced_motion": "reduce"} | options
        contexts.append(context := chromium.new_context(base_url=f"http://127.0.0.1:{port}", **options))
        if user:
            context.add_cookies([{"name": "rainbow_session", "value": session_of(user), "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        page.goto(path if isinstance(path, str) else path.get_absolute_url())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
