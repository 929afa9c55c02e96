import gc
import os

import pytest
from django.conf import settings
from django.test.utils import setup_databases, teardown_databases
from django.utils import translation

from scripts.harness import browser, stores, tools
from tests.needs import need


def pytest_collection_finish():
    """Spares the collector all that has been imported, as the site's own servers do."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_modify_db_settings, django_db_blocker):
    """Unlike pytest-django's own, this also makes the database when only live tests are chosen."""
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    yield
    with django_db_blocker.unblock():
        # Beside Playwright's loop Django opens a second connection, and PostgreSQL drops no database in use.
        teardown_databases(made, verbosity=0, keepdb=not settings.EMBEDDED)


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread."""
    translation.activate("en")


@pytest.fixture(scope="session")
def chromium():
    need(tools.find_chromium(), tools.NO_CHROMIUM)
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield browser.launch(playwright)


@pytest.fixture
def needs_stores():
    need(stores.are_installed(), stores.MISSING)
