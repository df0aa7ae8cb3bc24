"""Sets this site's timeouts, and adapts to a connection pooler such as PgBouncer.

The timeouts are set after connecting, because PgBouncer refuses them in a connection's `options`.
"""

from typing import Any

from django.db.backends.postgresql import base

# A worker that freezes while it has locked a match must not block that match for ever.
TIMEOUTS = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}

# Changes only the settings that the operator has left at their defaults.
_SET_TIMEOUTS = """
    SELECT pg_backend_pid(), count(set_config(name, wanted, false))
    FROM pg_settings JOIN unnest(%s::text[], %s::text[]) AS ours(name, wanted) USING (name)
    WHERE source = 'default'
"""


class DatabaseWrapper(base.DatabaseWrapper):
    is_pooled = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        timeouts = list(TIMEOUTS), list(TIMEOUTS.values())
        server_pid = connection.execute(_SET_TIMEOUTS, timeouts, prepare=False).fetchone()[0]
        connection.commit()
        # A pooler gives its client an invented process id, not that of the PostgreSQL process.
        self.is_pooled = server_pid != connection.info.backend_pid
        if self.is_pooled:
            # In transaction mode, the next transaction may get a server connection that does not
            # have the prepared statement.
            connection.prepare_threshold = None
        return connection

    def close_if_unusable_or_obsolete(self) -> None:
        """Behind a pooler, closes the connection after every request and every step of a job.

        In session mode an idle client keeps its server connection, so persistent connections
        would use up the pool. A client cannot ask which mode the pooler is in.
        """
        if self.is_pooled:
            self.close()
        else:
            super().close_if_unusable_or_obsolete()

    def share_timeouts_with_pool(self) -> None:
        """Stores the timeouts as the role's defaults, for the connections that a pooler opens."""
        with self.cursor() as cursor:
            if self.is_pooled:
                cursor.execute("SELECT quote_ident(current_database())")
                role = f"ROLE CURRENT_USER IN DATABASE {cursor.fetchone()[0]}"
                for name, default in TIMEOUTS.items():
                    cursor.execute("SELECT current_setting(%s)", [name])
                    value = cursor.fetchone()[0]
                    cursor.execute(
                        f"ALTER {role} SET {name} = '{default if value == '0' else value}'"
                    )
