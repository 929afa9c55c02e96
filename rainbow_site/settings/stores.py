"""The database, the channel layer and the cache."""

from typing import Any

import environ

from rainbow_site.environment import BadSetting
from rainbow_site.settings.host import HOST
from rainbow_site.settings.site import DATA_DIR, EMBEDDED, REDIS_URL

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS, a plain fsync leaves the write in the drive's cache
    "mmap_size=1073741824",  # or each thread's connection would read every page for itself
)

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "rainbow.sqlite3",
            "CONN_MAX_AGE": None,  # opening one costs as much as a page's queries
            "OPTIONS": {
                # A deferred transaction fails with "database is locked" when two try to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": ";".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS),
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "rainbow_site.layer.LocalChannelLayer"}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
else:
    try:
        from rainbow_site.compat.postgresql.watchdog import WatchedConnection
    except ImportError:
        raise BadSetting(
            "DATABASE_URL is set, but PostgreSQL's client library, libpq, is not installed on this machine."
        ) from None
    DATABASES = {"default": environ.Env.db_url_config(HOST.database_url, "rainbow_site.compat.postgresql")}
    _chosen = DATABASES["default"].get("OPTIONS", {})
    # Behind such a pooler, nothing may outlast a transaction.
    _shares_sessions = _chosen.pop("pooler", "") == "transaction"
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = _shares_sessions
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        "prepare_threshold": None if _shares_sessions else 0,  # affects only `prepared_cursor`
        "pool": {
            "connection_class": WatchedConnection,
            "min_size": 2,
            "max_size": 12,
            "timeout": 4,
            "reconnect_timeout": 2,  # or the pool's back-off would outlast an outage
        },
        **_chosen,
    }
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "rainbow_site.layer.RedisChannelLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    }
