"""Runs PostgreSQL, Redis, PgBouncer and Caddy for tests, on loopback and in temporary folders.

    python -m tests.harness.backends COMMAND...

runs a command with DATABASE_URL and REDIS_URL set to a fresh pair, and stops them afterwards.
"""

import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.harness.server import Server, free_port

MISSING = "PostgreSQL and Redis are not installed (Debian: postgresql and redis-server)."


def program(name):
    # Debian keeps PostgreSQL's own programs off the path.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian, "/usr/sbin"]))


def are_installed():
    return all(map(program, ("initdb", "postgres", "redis-server")))


class Backend:
    user, crash, parent = None, signal.SIGKILL, None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cuarenta-backend-", dir=self.parent))
        self.port = free_port()
        if self.user:
            shutil.chown(self.folder, self.user)
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop(self.crash)
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError, redis.RedisError, OSError):
                return self.connect().close()
            time.sleep(0.05)
        self.process.kill()
        raise AssertionError(f"The service did not start:\n{(self.folder / 'log').read_text()}")

    def stop(self, stop_signal):
        self.process.send_signal(stop_signal)
        self.process.wait()

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]


class Postgres(Backend):
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    # Unlike SIGKILL, this also stops its child processes.
    crash = signal.SIGQUIT

    def __init__(self, parent=None):
        self.parent = parent

    def restart_if_down(self):
        """As a service manager would. PostgreSQL exits if it cannot recover on a full disk."""
        while self.process.poll() is None:
            with suppress(psycopg.OperationalError):
                return self.connect().close()
            time.sleep(0.05)
        return self.start()

    def prepare(self):
        options = ["-D", "data", "-U", "cuarenta", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(
            [program("initdb"), *options, "--locale=C.UTF-8"],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", f"-p{self.port}", "-k", ""]

    def url(self, name="postgres"):
        return f"postgresql://cuarenta@127.0.0.1:{self.port}/{name}"

    def connect(self):
        return psycopg.connect(self.url(), autocommit=True)

    def new_database(self):
        name = f"cuarenta_{secrets.token_hex(4)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Backend):
    def command(self):
        return [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def connect(self):
        client = redis.Redis.from_url(self.url())
        client.ping()
        return client


class PgBouncer(Backend):
    """By default in transaction mode, with so few connections that clients must share them."""

    user = Postgres.user

    def __init__(self, postgres, mode="transaction", pool_size=3):
        self.postgres, self.mode, self.pool_size = postgres, mode, pool_size

    def prepare(self):
        (self.folder / "users").write_text('"cuarenta" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
            f"pool_mode = {self.mode}\ndefault_pool_size = {self.pool_size}\n"
            "server_round_robin = 1\n"
        )

    def new_database(self):
        return self.postgres.new_database().replace(f":{self.postgres.port}/", f":{self.port}/")

    def command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    def connect(self):
        return psycopg.connect(f"postgresql://cuarenta@127.0.0.1:{self.port}/postgres")


class Caddy(Backend):
    """Serves a Caddyfile's cuarenta.example as localhost, with a self-signed certificate."""

    def __init__(self, caddyfile):
        self.caddyfile = caddyfile

    def prepare(self):
        self.root_certificate = self.folder / "data/pki/authorities/local/root.crt"
        site = f"localhost:{self.port} {{\nbind 127.0.0.1"
        (self.folder / "Caddyfile").write_text(
            "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
            f"storage file_system {self.folder}/data\n"
            + self.caddyfile.replace("cuarenta.example {", site).strip().removeprefix("{")
        )

    def command(self):
        homes = (f"XDG_{kind}_HOME={self.folder}" for kind in ("CONFIG", "DATA"))
        return ["env", *homes, program("caddy"), "run"]

    def connect(self):
        trust = ssl.create_default_context(cafile=self.root_certificate)
        plain = socket.create_connection(("127.0.0.1", self.port))
        return trust.wrap_socket(plain, server_hostname="localhost")


@contextmanager
def production_server(workers=2, **environment):
    """A `Server` with its own PostgreSQL and Redis, as `server.postgres` and `server.redis`."""
    with ExitStack() as stack:
        postgres, cache = stack.enter_context(Postgres()), stack.enter_context(Redis())
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": cache.url()}
        server = stack.enter_context(Server(workers=workers, **urls, **environment))
        server.postgres, server.redis = postgres, cache
        yield server


if __name__ == "__main__":
    if not are_installed():
        sys.exit(MISSING)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    with Postgres() as postgres, Redis() as cache:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": cache.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls).returncode)
