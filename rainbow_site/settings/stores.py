"""The database, the channel layer and the cache."""

from typing import Any

import environ

from rainbow_site.settings.host import HOST
from rainbow_site.settings.site import DATA_DIR, EMBEDDED, REDIS_URL

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "rainbow.sqlite3",
            "OPTIONS": {
                # A deferred transaction fails with "database is locked" when two try to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Each request has a new connection, so without the map it would read every page afresh.
                "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA mmap_size=1073741824",
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "rainbow_site.layer.EmbeddedChannelLayer"}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
else:
    DATABASES = {"default": environ.Env.db_url_config(HOST.database_url)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        # These two affect only games.database.prepared_cursor.
        "prepare_threshold": 0,
        "options": "-c plan_cache_mode=force_generic_plan",
        # A short reconnect_timeout keeps the pool's back-off from outlasting an outage.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 4, "reconnect_timeout": 2},
        **DATABASES["default"].get("OPTIONS", {}),
    }
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "rainbow_site.layer.ProductionChannelLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}
