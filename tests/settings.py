"""The site's settings, kept away from any real site on this machine.

TEST_DATABASE_URL and TEST_REDIS_URL choose production mode. Servers that tests start load this module too.
"""

import atexit
import os
import shutil
import tempfile

from scripts.harness.site import HOST_SETTINGS

if "TEST_SERVER" not in os.environ:
    for name in [name for name in os.environ if name.startswith(HOST_SETTINGS) and "DJANGO" not in name]:
        del os.environ[name]
    os.environ["RAINBOW_DATA_DIR"] = tempfile.mkdtemp(prefix="rainbow-tests-")
    atexit.register(shutil.rmtree, os.environ["RAINBOW_DATA_DIR"], ignore_errors=True)
    # Or every new test client would list all the static files.
    WHITENOISE_AUTOREFRESH = True
    if "TEST_DATABASE_URL" in os.environ:
        # Each xdist worker has a Redis database of its own.
        number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
        os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
        os.environ["REDIS_URL"] = f"{os.environ['TEST_REDIS_URL'].rpartition('/')[0]}/{int(number) % 16}"

from rainbow_site.settings import *  # noqa: F403
from rainbow_site.settings import (
    CONTENT_SECURITY_POLICY,
    DATA_DIR,
    DATABASES,
    EMBEDDED,
    RATE_LIMITS,
    SOCIALACCOUNT_PROVIDERS,
)

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if EMBEDDED:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
if "TEST_SERVER" in os.environ:
    QUEUE_WAIT_SECONDS = 8.0
    # Or it would cover for pushes that never came.
    CATCH_UP_SECONDS = int(os.environ.get("TEST_CATCH_UP_SECONDS", 3600))
    RATE_LIMITS["move"] = "2000 per 10 seconds"
if database := os.environ.get("TEST_DATABASE_NAME"):
    DATABASES["default"]["NAME"] = database
if google := os.environ.get("TEST_GOOGLE"):
    SOCIALACCOUNT_PROVIDERS["google"] |= {
        "AUTHORIZE_URL": f"{google}/authorize",
        "ACCESS_TOKEN_URL": f"{google}/token",
        "ID_TOKEN_ISSUER": google,
    }
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"].append(google)
