"""The timeouts are set after connecting: PgBouncer refuses them among a connection's `options`."""

from typing import Any

from django.db.backends.postgresql import base

# A worker that freezes with a table locked must not stop that table for good.
TIMEOUTS = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}

# A value that the operator has set, anywhere, stands.
_SET_TIMEOUTS = """
    SELECT pg_backend_pid(), count(set_config(name, wanted, false))
    FROM pg_settings JOIN unnest(%s::text[], %s::text[]) AS ours(name, wanted) USING (name)
    WHERE source = 'default'
"""


class DatabaseWrapper(base.DatabaseWrapper):
    is_pooled = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        wanted = list(TIMEOUTS), list(TIMEOUTS.values())
        process = connection.execute(_SET_TIMEOUTS, wanted, prepare=False).fetchone()[0]
        connection.commit()
        # A pooler makes up the process id that it greets a client with.
        self.is_pooled = process != connection.info.backend_pid
        if self.is_pooled:
            # The next transaction may run on a connection that has not seen the statement.
            connection.prepare_threshold = None
        return connection

    def share_timeouts_with_pool(self) -> None:
        """A pooler also lends connections that this site did not open. They get the role's own."""
        with self.cursor() as cursor:
            if self.is_pooled:
                cursor.execute("SELECT quote_ident(current_database())")
                role = f"ROLE CURRENT_USER IN DATABASE {cursor.fetchone()[0]}"
                for name, wanted in TIMEOUTS.items():
                    cursor.execute("SELECT current_setting(%s)", [name])
                    value = cursor.fetchone()[0]
                    cursor.execute(
                        f"ALTER {role} SET {name} = '{wanted if value == '0' else value}'"
                    )
