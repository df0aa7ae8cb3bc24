"""The server under test, with its data on a private disk that a fault can fill."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.harness.backends import Postgres, Redis
from tests.harness.server import Server

SETTINGS = {"CUARENTA_BOT_DELAY": "0.3", "CUARENTA_RATE_LIMITS": "on"}
DISK_SIZE = "4g"


def enter_mount_namespace():
    """Runs this command again under `unshare`, so that its mounts are private and end with it."""
    if not os.environ.get("FAULTS_UNSHARED"):
        user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
        command = ["unshare", "--mount", *user, sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", command, os.environ | {"FAULTS_UNSHARED": "1"})


class Disk:
    """A tmpfs. When it is full, a write fails with ENOSPC as on any other disk."""

    def __enter__(self):
        self.path = Path(tempfile.mkdtemp(prefix="cuarenta-disk-"))
        mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE}", "tmpfs", self.path]
        subprocess.run(mount, check=True)
        return self

    def __exit__(self, *error):
        subprocess.run(["umount", "--lazy", self.path], check=True)
        self.path.rmdir()

    def fill(self):
        """Shrinks the disk to the space in use, which is much faster than writing a large file."""
        # It is refused if the database has grown between measuring and shrinking.
        for _ in range(100):
            if self._resize(shutil.disk_usage(self.path).used, capture_output=True).returncode == 0:
                return
        raise AssertionError("The disk could not be made full.")

    def free(self):
        self._resize(DISK_SIZE, check=True)

    def _resize(self, size, **options):
        return subprocess.run(["mount", "-o", f"remount,size={size}", self.path], **options)


@contextmanager
def running_site(database):
    """A `Server` with the attributes `disk`, `data_dir`, `postgres` and `redis`.

    On SQLite it is one process, and the last two are None. Its log is not on that disk.
    """
    with ExitStack() as stack:
        disk = stack.enter_context(Disk())
        data_dir = disk.path / "data"
        settings = SETTINGS | {"CUARENTA_DATA_DIR": str(data_dir)}
        postgres = redis = None
        if database == "postgres":
            postgres = stack.enter_context(Postgres(parent=disk.path))
            redis = stack.enter_context(Redis())
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        server = Server(workers=2 if postgres else 1, from_nothing=True, **settings)
        server.disk, server.data_dir = disk, data_dir
        server.postgres, server.redis = postgres, redis
        yield stack.enter_context(server)
