"""Just enough HTTP/1.1 for a thousand players to share two cores with the server."""

import asyncio
import gzip
import time
from dataclasses import dataclass
from urllib.parse import urlencode

FAILURES = (OSError, EOFError, TimeoutError)
# The server closes a connection after 130 s. A browser would send again; this keeps well clear.
REUSE_SECONDS = 60


@dataclass
class Reply:
    status: int
    headers: dict
    text: str
    #: As it came, with its headers.
    bytes_on_wire: int


class Visitor:
    """One browser's cookies, and its connections, which are kept alive."""

    #: As long as the page waits for an answer.
    answer_seconds = 10

    def __init__(self, port, language="es"):
        self.port, self.cookies, self._idle = port, {}, []
        self.always = {"Accept-Language": language, "Origin": f"http://127.0.0.1:{port}"}

    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return self.always | {"Cookie": cookies}

    async def get(self, path, htmx=False):
        return await self._ask("GET", path, htmx, "")

    async def post(self, path, htmx=False, headers=None, **form):
        if "csrftoken" not in self.cookies:
            await self.get("/invite/")
        form["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return await self._ask("POST", path, htmx, urlencode(form), headers)

    def hang_up(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def _ask(self, method, path, htmx, body, more_headers=None):
        headers = self.headers() | {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body)}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} if body else {}
        headers |= {"Accept-Encoding": "gzip, deflate, br"}
        headers |= {"HX-Request": "true"} if htmx else {}
        headers |= more_headers or {}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with asyncio.timeout(self.answer_seconds):
            reader, writer = await self._connection()
            try:
                writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
                reply = await self._read(reader)
            except BaseException:
                writer.close()
                raise
        self._idle.append((reader, writer, time.monotonic() + REUSE_SECONDS))
        return reply

    async def _connection(self):
        while self._idle:
            reader, writer, until = self._idle.pop()
            if time.monotonic() < until and not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def _read(self, reader):
        head = await reader.readuntil(b"\r\n\r\n")
        first, *lines = head.decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
                if "Max-Age=0" in value:
                    del self.cookies[cookie]
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("transfer-encoding") == "chunked":
            while size := int(await reader.readline(), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        text = gzip.decompress(body) if headers.get("content-encoding") == "gzip" else body
        return Reply(int(first.split()[1]), headers, text.decode(), len(head) + len(body))
