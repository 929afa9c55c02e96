from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from rainbow_site.compat.postgresql.watchdog import WATCHDOG


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if WATCHDOG.server_is_hung:
            raise psycopg.OperationalError("the database does not answer")
        connection = super().get_new_connection(conn_params)
        if (pool := self.pool) is None:  # type: ignore[attr-defined]
            return connection
        WATCHDOG.start(conn_params)
        # CONN_HEALTH_CHECKS would wait a second longer after each dead connection, and they die together.
        with suppress(psycopg.OperationalError):
            ConnectionPool.check_connection(connection)
            return connection
        pool.putconn(connection)
        pool.check()
        return super().get_new_connection(conn_params)
