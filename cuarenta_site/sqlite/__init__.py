"""Django's SQLite backend, with a lock that lets only one connection write at a time."""
