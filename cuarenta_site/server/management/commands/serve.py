import os
import socket
import sys
from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connections

from cuarenta_site.ops import db_checks, keys
from cuarenta_site.server import local_addresses, static_files


class Command(BaseCommand):
    help = "Migrates, then serves pages and websockets and plays the bots' turns."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "Several workers need REDIS_URL: without Redis, a play on one worker "
                "would never reach the players on another."
            )
        _check_free(host, port)
        data = _prepare_database()
        if not settings.DEBUG:
            static_files.collect()
            os.environ["CUARENTA_STATIC_COLLECTED"] = "on"

        hosts = local_addresses.hosts_for(host)
        address = f"http://{hosts[0]}:{port}"
        os.environ["CUARENTA_LAN_HOSTS"] = " ".join(hosts)
        os.environ["CUARENTA_LAN_URL"] = address
        self.stdout.write(f"Cuarenta is at {settings.PUBLIC_ORIGIN or address}")
        self.stdout.write(f"Its data is in {data}.")
        if host in local_addresses.EVERYWHERE and not settings.PUBLIC_ORIGIN:
            self.stdout.write("Anyone on the same network can open that address.")
        if settings.SECURE_COOKIES and not settings.TRUSTED_PROXIES:
            self.stderr.write(
                "CUARENTA_TRUSTED_PROXIES is not set, so everyone who comes through your proxy "
                "shares the rate limits of one address."
            )
        self.stdout.flush()
        # A fresh interpreter, so that the settings are read again with the variables above.
        os.execv(sys.executable, [sys.executable, *_uvicorn(host, port, workers)])


def _prepare_database() -> str:
    """Checks, backs up and migrates the database. Returns its description."""
    db_checks.require_permissions()
    db_checks.require_intact()
    try:
        keys.require_own()
        call_command("migrate", interactive=False, verbosity=0)
        db_checks.require_writable()
        keys.mark(keys.current())
        if not settings.SQLITE_FILE:
            connections["default"].share_timeouts_with_pool()  # type: ignore[attr-defined]
        return db_checks.description()
    except DatabaseError as error:
        raise CommandError(f"The database cannot be used: {db_checks.one_line(error)}.") from None
    finally:
        connections.close_all()


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family, dualstack_ipv6=host == "::").close()
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from None


def _uvicorn(host: str, port: int, workers: int) -> list[str]:
    proxies = ",".join(settings.TRUSTED_PROXIES)
    if host == "::" and workers == 1:
        # With one worker, asyncio takes "::" to mean IPv6 only, and an empty host to mean both.
        host = ""
    elif host == "::" and proxies:
        # With several workers one socket serves both, so an IPv4 proxy appears in IPv6 form.
        networks = map(ip_network, settings.TRUSTED_PROXIES)
        old = (each for each in networks if each.version == 4)
        proxies += "".join(f",::ffff:{each[0]}/{each.prefixlen + 96}" for each in old)
    return [
        # -P and --app-dir keep a `game` folder in the current directory from hiding ours.
        *("-P", "-m", "uvicorn", "cuarenta_site.asgi:application"),
        f"--app-dir={settings.ASSETS}",
        f"--host={host}",
        f"--port={port}",
        f"--workers={workers}",
        "--lifespan=on",
        "--log-level=warning",
        "--no-server-header",
        f"--forwarded-allow-ips={proxies}" if proxies else "--no-proxy-headers",
        "--timeout-graceful-shutdown=5",
        # Longer than Caddy (120 s) or nginx (60 s) keeps a connection, so that the proxy never
        # reuses one that is being closed.
        "--timeout-keep-alive=130",
        "--ws=cuarenta_site.server.socket_protocol:BoundedProtocol",
        f"--ws-max-size={settings.MAX_FRAME_BYTES}",
        "--ws-ping-interval=15",
        "--ws-ping-timeout=15",
    ]
