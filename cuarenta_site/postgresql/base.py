"""Django's PostgreSQL backend, with a health check that costs a request no round trip."""

import select

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        # A server that stops says so, or hangs up. Either way there is something to read.
        if self.connection is not None and not self.connection.closed and not self.errors_occurred:
            news = select.poll()
            news.register(self.connection.fileno(), select.POLLIN)
            if not news.poll(0):
                return True
        return super().is_usable()
