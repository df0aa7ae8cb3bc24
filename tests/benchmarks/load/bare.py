"""The yardstick: an ASGI application that answers one frame by sending four, and nothing else."""

import asyncio
import subprocess
import sys
from contextlib import suppress

import psutil
from websockets.asyncio.client import connect

from tests.harness.server import ROOT, free_port

_sockets = []


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    _sockets.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        frame = {"type": "websocket.send", "text": "x" * int(message["text"])}
        for seat in _sockets:
            await seat(frame)


class BareServer:
    async def __aenter__(self):
        port, self.sockets = free_port(), []
        options = ["--lifespan=off", "--log-level=warning", "--no-proxy-headers"]
        options += [f"--port={port}", "--ws=websockets-sansio", "--ws-per-message-deflate=false"]
        command = [sys.executable, "-m", "uvicorn", f"{__name__}:application", *options]
        self.process = subprocess.Popen(command, cwd=ROOT)
        while len(self.sockets) < 4 and self.process.poll() is None:
            with suppress(OSError):
                self.sockets.append(await connect(f"ws://127.0.0.1:{port}", proxy=None))
            await asyncio.sleep(0.05)
        return self

    async def __aexit__(self, *error):
        self.process.kill()
        self.process.wait()

    def processes(self):
        return [psutil.Process(self.process.pid)]

    async def broadcast(self, size):
        await self.sockets[0].send(str(size))
        for socket in self.sockets:
            await socket.recv()
