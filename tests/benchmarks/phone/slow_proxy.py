"""A TCP proxy that all of a browser's connections share, as they share a mobile line.

Chromium's own throttling leaves out what a service worker fetches.
"""

import asyncio
import threading
from contextlib import suppress

BYTES_A_SECOND = 400_000 / 8
ROUND_TRIP_SECONDS = 0.4
PACKET_BYTES = 1460


class SlowProxy:
    """Counts the requests that go up and the bytes that come down."""

    def __init__(self, server_port):
        self.server_port, self.requests, self.bytes = server_port, 0, 0
        self.loop = asyncio.new_event_loop()
        self.free_at = {"up": 0, "down": 0}
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self.connect, "127.0.0.1", 0)
        listener = asyncio.run_coroutine_threadsafe(starting, self.loop).result()
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"

    async def connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        await asyncio.gather(
            self.carry("up", from_browser, to_server), self.carry("down", from_server, to_browser)
        )

    async def carry(self, way, reader, writer):
        def deliver(packet):
            if not writer.is_closing():
                writer.write(packet)

        with suppress(ConnectionError):
            while not writer.is_closing() and (packet := await reader.read(PACKET_BYTES)):
                self.requests += way == "up" and b" HTTP/1.1\r\n" in packet
                self.bytes += len(packet) if way == "down" else 0
                starts = max(self.free_at[way], self.loop.time())
                sent = self.free_at[way] = starts + len(packet) / BYTES_A_SECOND
                self.loop.call_at(sent + ROUND_TRIP_SECONDS / 2, deliver, packet)
                # The next packet queues once this one is under way, so connections take turns.
                await asyncio.sleep(starts - self.loop.time())
        self.loop.call_at(self.free_at[way] + ROUND_TRIP_SECONDS, writer.close)
