"""The faults. They affect only the processes, sockets and disk that this command created."""

import asyncio
import random
import signal
import sqlite3
from collections import Counter
from contextlib import closing, suppress

import psutil

from cuarenta_site.sqlite.locks import write_lock

# What SQLite and PostgreSQL say when a write finds the disk full.
DISK_FULL_ERRORS = ("disk is full", "No space left on device")

# How many of each fault there are in every 50. The faults that take seconds are the rarer ones.
_COMMON = {
    "cut_sockets": 10,
    "race_moves": 12,
    "kill_bot_process": 5,
    "fill_disk": 5,
    "race_moves_during_backup": 1,
    "kill_backup": 1,
    "fill_disk_during_backup": 1,
    "crash_during_backup": 1,
}
WEIGHTS = {
    "sqlite": _COMMON | {"kill_server": 6, "checkpoint_from_outside": 8},
    "postgres": _COMMON
    | {"kill_worker": 4, "restart_postgres": 4, "restart_redis": 4, "freeze_redis": 2},
}


def plan(database, count):
    """The names of `count` faults in random order. A run of 12 or more has every kind."""
    weights = WEIGHTS[database]
    cycle = [*weights, *(Counter(weights) - Counter(list(weights))).elements()]
    names = [cycle[number % len(cycle)] for number in range(count)]
    random.shuffle(names)
    return names


class Faults:
    def __init__(self, server, players, backups):
        self.server, self.players, self.backups = server, players, backups
        self.full_disks = self.full_disks_with_failed_write = 0

    async def cut_sockets(self):
        while not (connected := [tab for tab in self.players.playing_tabs() if tab.socket]):
            await asyncio.sleep(0.1)
        for tab in random.sample(connected, (len(connected) + 2) // 3):
            if tab.socket:
                tab.socket.transport.abort()

    async def race_moves(self):
        """At up to four tables, the player sends six moves at once, some alike and some not."""
        await self.players.move_now(tables=4, copies=6)

    async def kill_bot_process(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                children = [child for each in self.server.workers() for child in each.children()]
                if bots := [
                    each for each in children if "--multiprocessing-fork" in each.cmdline()
                ]:
                    return random.choice(bots).kill()
            await asyncio.sleep(0.1)

    async def fill_disk(self):
        """Keeps the disk full until one of the server's writes has failed, or for 2 seconds."""
        errors = self._count_disk_full_errors()
        if not self.server.postgres:
            # SQLite reuses the space in its log, so it needs more only once the log is truncated.
            await self.checkpoint_from_outside()
        await asyncio.to_thread(self.server.disk.fill)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    while self._count_disk_full_errors() == errors:
                        await asyncio.shield(self.players.move_now())
                        await asyncio.sleep(0.05)
        finally:
            await asyncio.to_thread(self.server.disk.free)
        self.full_disks += 1
        self.full_disks_with_failed_write += self._count_disk_full_errors() > errors
        if self.server.postgres:
            await asyncio.to_thread(self.server.postgres.restart_if_down)

    async def race_moves_during_backup(self):
        await self.backups.start()
        await self.race_moves()

    async def kill_backup(self):
        await self.backups.start()
        await asyncio.sleep(random.uniform(0, 3 if self.server.postgres else 0.1))
        self.backups.kill()

    async def fill_disk_during_backup(self):
        await self.backups.start()
        await self.fill_disk()

    async def crash_during_backup(self):
        await self.backups.start()
        await (self.kill_worker() if self.server.postgres else self.kill_server())

    async def kill_server(self):
        await self._while_moves_are_sent(self.server.kill)
        await asyncio.to_thread(self.server.start)

    async def checkpoint_from_outside(self):
        """Another process checkpoints and resets SQLite's log, with the lock that commands take."""

        def checkpoint():
            file = self.server.data_dir / "cuarenta.sqlite3"
            with write_lock(file), closing(sqlite3.connect(file, timeout=0.2)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

        await self._while_moves_are_sent(checkpoint)

    async def kill_worker(self):
        while not (workers := self.server.workers()):
            await asyncio.sleep(0.1)
        with suppress(psutil.NoSuchProcess):
            await self._while_moves_are_sent(random.choice(workers).kill)

    async def restart_postgres(self):
        """Half of the time as a crash, after which PostgreSQL must recover from its log."""
        await self._restart(self.server.postgres, random.choice([signal.SIGINT, signal.SIGQUIT]))

    async def restart_redis(self):
        await self._restart(self.server.redis, signal.SIGKILL)

    async def freeze_redis(self):
        self.server.redis.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(random.uniform(0.5, 4))
        finally:
            self.server.redis.process.send_signal(signal.SIGCONT)

    async def _restart(self, backend, stop_signal):
        await self._while_moves_are_sent(lambda: backend.stop(stop_signal))
        await asyncio.sleep(random.uniform(0, 1))
        await asyncio.to_thread(backend.start)

    async def _while_moves_are_sent(self, action):
        """Runs the action just after some moves are sent, so that it interrupts their saving."""
        self.players.move_now()
        await asyncio.sleep(random.uniform(0, 0.05))
        await asyncio.to_thread(action)

    def _count_disk_full_errors(self):
        return sum(map(self.server.log.count, DISK_FULL_ERRORS))
