"""Runs `cuarenta backup` among the faults, and afterwards restores every backup that was made."""

import asyncio
import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from tests.harness.operator import Operator

from .checks import READ_MATCHES, lost_moves, problems_in_log


class Backups:
    def __init__(self, server, players, folder):
        self.server, self.players, self.folder = server, players, folder
        self.started, self.problems = 0, []
        #: For each backup, the moves that had been acknowledged when it began.
        self.made = {}
        self._process = self._task = None

    @property
    def is_running(self):
        return self._task is not None and not self._task.done()

    async def start(self):
        """Returns when the backup has begun to write. It goes on in the background."""
        await self.wait()
        self.started += 1
        target = self.server.disk.path / f"backup-{self.started}/{self.started}.zip"
        target.parent.mkdir()
        acknowledged = list(self.players.acknowledged)
        self._process = await asyncio.create_subprocess_exec(
            *(self.server.command, "backup", target),
            env=self.server.environment,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        self._task = asyncio.create_task(self._collect(target, acknowledged))
        while self.is_running and not any(target.parent.iterdir()):
            await asyncio.sleep(0.002)

    def kill(self):
        with suppress(ProcessLookupError):
            self._process.kill()

    async def wait(self):
        if self._task:
            await self._task

    async def _collect(self, target, acknowledged):
        _, errors = await self._process.communicate()
        if b"Traceback" in errors:
            self.problems.append(f"Backup {target.name} crashed:\n{errors.decode()}")
        # A backup may fail. But if it leaves a file, that file must restore.
        if target.exists():
            self.made[Path(shutil.move(target, self.folder))] = acknowledged
        elif self._process.returncode == 0:
            self.problems.append(f"Backup {target.name} reported success, but made no file.")
        shutil.rmtree(target.parent, ignore_errors=True)

    def check(self):
        """Returns the problems found. It also restores the backups that the server made itself."""
        self.made |= {path: [] for path in self.server.data_dir.glob("backups/*.zip")}
        if not self.made:
            return [*self.problems, "No backup was made."]
        with ThreadPoolExecutor(2) as threads:
            found = zip(self.made, threads.map(self._restore, self.made), strict=True)
            return self.problems + [f"{path.name}: {each}" for path, some in found for each in some]

    def _restore(self, backup):
        """Into a new site with the same kind of database."""
        postgres = self.server.postgres
        settings = {"DATABASE_URL": postgres.new_database()} if postgres else {}
        with tempfile.TemporaryDirectory() as folder:
            operator = Operator(Path(folder), **settings)
            if (restored := operator.run("restore", backup)).returncode:
                return [f"it does not restore: {restored.stderr}"]
            matches = json.loads(operator.asks(READ_MATCHES))
        if postgres:
            with postgres.connect() as connection:
                name = settings["DATABASE_URL"].rpartition("/")[2]
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        problems = list(lost_moves(self.made[backup], matches))
        for code, match in matches.items():
            problems += [f"{code}: {problem}" for problem in problems_in_log(match)]
        return problems
