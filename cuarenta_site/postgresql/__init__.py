"""Django's PostgreSQL backend, with this site's timeouts."""
