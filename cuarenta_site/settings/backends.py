"""The settings for the database, Redis and mail, with a clear error for an invalid URL."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from ..sqlite.locks import TIMEOUT_SECONDS

SQLITE, POSTGRESQL = "cuarenta_site.sqlite", "cuarenta_site.postgresql"

# This site's subclass of each Django backend that it supports.
_ENGINES = {"django.db.backends.sqlite3": SQLITE, "django.db.backends.postgresql": POSTGRESQL}

_OPTIONS: dict[str, dict[str, Any]] = {
    SQLITE: {
        # SQLite ignores select_for_update, so a transaction locks the database when it begins.
        "transaction_mode": "IMMEDIATE",
        "timeout": TIMEOUT_SECONDS,
        # synchronous=FULL puts a move on the disk before it is acknowledged. macOS also needs
        # fullfsync, because a plain fsync there leaves the data in the drive's cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
    POSTGRESQL: {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        # Prepared statements: PostgreSQL plans a move's queries once for each connection.
        "server_side_binding": True,
        "prepare_threshold": 5,
    },
}


def database(url: str, data_dir: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": data_dir / "cuarenta.sqlite3"}
    if url:
        try:
            config = dict(dj_database_url.parse(url))
            config["ENGINE"] = _ENGINES[config["ENGINE"]]
        except (ValueError, KeyError):
            raise ImproperlyConfigured(
                "DATABASE_URL must look like postgresql://user:password@host/name, "
                "with any punctuation in the password percent-encoded."
            ) from None
    config["OPTIONS"] = _OPTIONS[config["ENGINE"]] | config.get("OPTIONS", {})
    if config["ENGINE"] == POSTGRESQL:
        _require("psycopg", "DATABASE_URL")
        config["CONN_HEALTH_CHECKS"] = True
        # A server-side cursor outlives its transaction, which PgBouncer does not allow.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    # A worker has a small, fixed number of threads, so each keeps its own connection. Unlike a
    # connection pool, this fails at once while the database is down, and recovers at once.
    return config | {"CONN_MAX_AGE": 600}


def redis_url(url: str) -> str:
    if url:
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise ImproperlyConfigured("REDIS_URL must look like redis://127.0.0.1:6379/0.")
        _require("channels_redis", "REDIS_URL")
    return url


def sqlite_file(config: dict[str, Any]) -> Path | None:
    return Path(config["NAME"]) if config["ENGINE"] == SQLITE else None


def redis_prefix(url: str, config: dict[str, Any]) -> str:
    """A prefix for this site's channels, because Redis shares pub/sub between its databases."""
    parts = urlsplit(url)
    in_path = "" if parts.scheme == "unix" else parts.path.strip("/")
    number = parse_qs(parts.query).get("db", [in_path])[0] or "0"
    return f"cuarenta:{number}:{config['NAME']}:"


def mail_server(url: str) -> tuple[str, int, str, str, bool, bool]:
    """Host, port, user, password, whether it uses TLS from the start, and whether STARTTLS."""
    ports = {"smtp": 25, "smtps": 465, "smtp+tls": 587}
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ports and parts.hostname:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            if not (user + password).isascii():
                raise ImproperlyConfigured(
                    "The user or the password in CUARENTA_SMTP_URL has a character such as ñ or é. "
                    "Python's mail client can only log in with ASCII: choose one without it."
                )
            secured = parts.scheme == "smtps", parts.scheme == "smtp+tls"
            return parts.hostname, parts.port or ports[parts.scheme], user, password, *secured
    raise ImproperlyConfigured(
        "CUARENTA_SMTP_URL must look like smtp+tls://user:password@host:587, with any punctuation "
        "in the user and the password percent-encoded. smtps:// and smtp:// work too."
    )


def _require(module: str, variable: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f"{variable} needs the production extra. In the project's folder, run: "
            "pip install '.[production]'"
        )
