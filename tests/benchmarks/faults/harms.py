"""The faults. Each is done only to the processes and sockets that this command made."""

import asyncio
import random
import signal
from contextlib import suppress

import psutil


async def kill_worker(server, party):
    while not (workers := server.workers()):
        await asyncio.sleep(0.1)
    with suppress(psutil.NoSuchProcess):
        random.choice(workers).kill()
    # Time for its replacement to start, more or less, or else little would be played.
    await asyncio.sleep(1.5)


async def kill_thinking_bots(server, party):
    while True:
        with suppress(psutil.NoSuchProcess):
            if thinkers := [child for worker in server.workers() for child in worker.children()]:
                return random.choice(thinkers).kill()
        await asyncio.sleep(0.1)


async def restart_redis(server, party):
    await _restart(server.redis, signal.SIGKILL)


async def freeze_redis(server, party):
    server.redis.process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.sleep(random.uniform(0.5, 4))
    finally:
        server.redis.process.send_signal(signal.SIGCONT)


async def restart_postgres(server, party):
    """Half of the time as a crash, from which it must recover by its log."""
    await _restart(server.postgres, random.choice([signal.SIGINT, signal.SIGQUIT]))


async def cut_sockets(server, party):
    while not (connected := [tab for tab in party.in_play() if tab.socket]):
        await asyncio.sleep(0.1)
    for tab in random.sample(connected, (len(connected) + 2) // 3):
        tab.socket.transport.abort()


async def race_moves(server, party):
    """Everyone whose turn it is sends six moves at once, some alike and some not."""
    while not (movers := [tab for tab in party.tabs if tab.moves]):
        await asyncio.sleep(0.01)
    await asyncio.gather(
        *(party.send(tab, random.choice(tab.moves), tab.ply) for tab in movers for _ in range(6))
    )


async def _restart(backend, how):
    await asyncio.to_thread(backend.stop, how)
    await asyncio.sleep(random.uniform(0, 1.5))
    await asyncio.to_thread(backend.start)


FAULTS = [
    kill_worker,
    kill_thinking_bots,
    restart_redis,
    freeze_redis,
    restart_postgres,
    cut_sockets,
    race_moves,
]
