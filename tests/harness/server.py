"""A real `cuarenta serve` on loopback, with a data folder of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
CUARENTA = os.environ.get("SERVER_COMMAND") or str(Path(sys.executable).with_name("cuarenta"))
READY, DATABASE = "A worker is ready", "cuarenta.sqlite3"
# Compressing the static files takes seconds, so the servers of one process share them.
STATIC = tempfile.TemporaryDirectory(prefix="cuarenta-static-")


DEALER = """
import ast, json, sys
from django.db import connection
from game.rules import parse_rules
from tests.harness.factories import PlayerClient, deal, signed
for line in sys.stdin:
    names, rules, options = ast.literal_eval(line)
    people = [each if isinstance(each, int) else PlayerClient(each) for each in names]
    code = deal(*people, rules=parse_rules(rules), **options)
    connection.close()
    cookies = [signed(each.id) for each in people if isinstance(each, PlayerClient)]
    print(json.dumps([code, *cookies]), flush=True)
"""


@cache
def _migrated():
    """Migrating from nothing is half of a server's start, so the servers of a process share it."""
    folder = tempfile.TemporaryDirectory(prefix="cuarenta-migrated-")
    environment = bare_environment() | {"CUARENTA_DATA_DIR": folder.name}
    subprocess.run([CUARENTA, "migrate", "--verbosity=0"], env=environment, check=True)
    return folder


def lay_empty_database(folder):
    if not (folder / DATABASE).exists():
        shutil.copy(Path(_migrated().name, DATABASE), folder)


def free_port():
    """A server takes seconds to bind it, so it is left in TIME_WAIT, where nobody is dealt it."""
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def bare_environment():
    ours = ("CUARENTA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


class Server:
    def __init__(self, *arguments, command=CUARENTA, workers=1, from_nothing=False, **environment):
        self.size, self.dealer, self.from_nothing = workers, None, from_nothing
        arguments += ("--workers", str(workers)) if workers > 1 else ()
        self.folder = Path(tempfile.mkdtemp(prefix="cuarenta-server-"))
        self.port, self.command, self.arguments = free_port(), command, arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **bare_environment(),
            "CUARENTA_DATA_DIR": str(self.folder),
            "CUARENTA_STATIC_DIR": STATIC.name,
            "CUARENTA_BOT_DELAY": "0",
            "CUARENTA_RATE_LIMITS": "off",
            **environment,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if self.dealer:
            self.dealer.communicate()
        self.process.terminate()
        try:
            # It waits for the bots' processes, which on a busy machine may still be starting.
            self.process.wait(60)
        finally:
            self.kill()
            shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        if not (self.from_nothing or "DATABASE_URL" in self.environment):
            lay_empty_database(self.folder)
        with (self.folder / "log").open("a") as log:
            ready = self.log.count(READY) + self.size
            self.process = subprocess.Popen(
                [self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            if self.log.count(READY) >= ready:
                with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                    return
            time.sleep(0.1)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log}")

    def kill(self):
        """As `kill -9`."""
        for process in self.processes() if self.size > 1 else [self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def processes(self):
        """All of them, with those in which the bots think."""
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def workers(self):
        parent = psutil.Process(self.process.pid)
        if self.size == 1:
            return [parent]
        found = []
        for child in parent.children():
            with suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def python(self, code):
        """Runs code against the server's database, and returns what it prints."""
        done = subprocess.run(
            [self.command, "shell", "--verbosity=0", "--command", code],
            env=self.environment,
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def deal(self, *people, rules="clasico", **options):
        """As `cast.deal`, where a person is a name. Returns the code and each one's cookie."""
        # Starting Django takes longer than most tests, so one process deals for all of them.
        self.dealer = self.dealer or subprocess.Popen(
            [self.command, "shell", "--verbosity=0", "--command", DEALER],
            env=self.environment,
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(repr((people, rules, options)), file=self.dealer.stdin, flush=True)
        if not (answer := self.dealer.stdout.readline()):
            self.dealer = None
            raise AssertionError("The match could not be dealt.")
        return json.loads(answer)
