"""Runs `cuarenta` as an operator does."""

import os
import subprocess

from tests.harness.server import CUARENTA, STATIC, bare_environment

# Root could write to a read-only file.
_AS_ANYONE = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


class Operator:
    def __init__(self, folder, **variables):
        self.folder = folder
        ours = {"CUARENTA_DATA_DIR": str(folder), "CUARENTA_STATIC_DIR": STATIC.name}
        self.environment = bare_environment() | ours | variables

    def run(self, *arguments, **variables):
        return subprocess.run(
            [*_AS_ANYONE, CUARENTA, *map(str, arguments)],
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=100,
        )

    def does(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def is_refused(self, *arguments, **variables):
        """The one line that says why."""
        done = self.run(*arguments, **variables)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        return done.stderr

    def asks(self, code, **variables):
        return self.does("shell", "--verbosity=0", "--command", code, **variables).strip()
