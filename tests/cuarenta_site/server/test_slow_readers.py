"""A socket that is not read is cut off, so that nothing piles up for it."""

import socket
from contextlib import contextmanager

import psutil
import pytest
from websockets.frames import Frame, Opcode

from tests.harness.tabs import close_all, live_table

pytestmark = pytest.mark.oldest


@pytest.fixture
async def tabs(server):
    tabs = await live_table(server.port, people=2, seats=2, four_of_a_kind_wins="false")
    yield tabs
    await close_all([tabs])


@contextmanager
def spectator_who_stops_reading(server, path):
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.settimeout(30)
        raw.connect(("127.0.0.1", server.port))
        raw.sendall(
            f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert raw.recv(12) == b"HTTP/1.1 101"
        yield raw


def is_held(server, raw):
    held = psutil.Process(server.process.pid).net_connections()
    return any(connection.raddr == raw.getsockname() for connection in held)


async def test_unread_tables_end_the_socket_and_delay_nobody_else(server, tabs):
    with spectator_who_stops_reading(server, tabs[0].path) as raw:
        assert is_held(server, raw)
        # Each remark sends a table of several kilobytes.
        for _ in range(100):
            version = tabs[1].version
            await tabs[0].post(f"{tabs[0].path}say/", htmx=True, text="hola")
            await tabs[1].until(lambda tab, version=version: tab.version > version)
        assert not is_held(server, raw)
    assert tabs[1].drops == 0


@pytest.mark.parametrize(
    ("first", "endless"),
    [
        (Frame(Opcode.PING, b""), Frame(Opcode.PING, b"x" * 125)),
        (Frame(Opcode.TEXT, b"", fin=False), Frame(Opcode.CONT, b"", fin=False)),
    ],
    ids=["pings whose answers go unread", "a message that never ends"],
)
async def test_frames_that_would_pile_up_end_the_socket(server, tabs, first, endless):
    with spectator_who_stops_reading(server, tabs[0].path) as raw:
        raw.sendall(first.serialize(mask=True))
        burst = endless.serialize(mask=True) * 1000
        with pytest.raises(ConnectionError):
            for _ in range(2000):
                raw.sendall(burst)
    assert (await tabs[0].get("/healthz")).status == 200
