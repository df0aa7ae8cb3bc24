"""Encrypts, signs and posts pushes, on an event loop in a thread of its own.

No request waits for another. The libraries take a while to import, so import this module only when
there is something to send.
"""

import asyncio
import re
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import aiohttp
from django.conf import settings
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from game.web.links import is_local

from . import endpoints, keys
from .payloads import Push

TIMEOUT_SECONDS = 10
# Apple asks for a new token at most once an hour. RFC 8292 lets one last at most a day.
TOKEN_SECONDS = 6 * 3600
MAX_RETRY_AFTER_SECONDS = 24 * 3600
# Apple refuses a contact at localhost. This domain is reserved, so it is nobody's address.
NO_CONTACT = "mailto:cuarenta@example.com"


@dataclass(frozen=True, slots=True)
class Reply:
    #: None if the push service could not be reached, or did not answer in time.
    status: int | None
    #: The seconds that the service asked for, or 0.
    retry_after: float = 0


class PushClient:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._session: aiohttp.ClientSession | None = None
        threading.Thread(target=self._run, name="PushClient", daemon=True).start()

    def send(self, push: Push) -> Future[Reply]:
        return asyncio.run_coroutine_threadsafe(self._post(push), self._loop)

    def close(self) -> None:
        if self._session:
            asyncio.run_coroutine_threadsafe(self._session.close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    async def _post(self, push: Push) -> Reply:
        # The job limits the number of requests. A limit here would queue them behind slow ones.
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )
        # Not `webpush()`: it follows redirects, reads an answer of any size, sends a TTL of 0 by
        # default, and writes the first service's audience into the caller's claims.
        receiver = {"endpoint": push.endpoint, "keys": {"p256dh": push.p256dh, "auth": push.auth}}
        body = WebPusher(receiver).encode(push.payload, "aes128gcm")["body"]
        origin = endpoints.get_origin(push.endpoint)
        headers = {
            "Authorization": _sign(origin, get_contact(), int(time.time()) // TOKEN_SECONDS),
            "Content-Encoding": "aes128gcm",
            "TTL": str(push.ttl),
            "Topic": push.topic,
            "Urgency": push.urgency,
        }
        with suppress(aiohttp.ClientError, OSError):
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._session.post(
                    URL(push.endpoint, encoded=True),
                    data=body,
                    headers=headers,
                    allow_redirects=False,
                ) as response,
            ):
                wait = parse_retry_after(response.headers.get("Retry-After", ""))
                return Reply(response.status, wait)
        return Reply(None)


def get_contact() -> str:
    """The `sub` claim: the operator's mail address, or else the site's URL."""
    address = settings.CONTACT.removeprefix("mailto:")
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", address, re.ASCII):
        return f"mailto:{address}"
    # py_vapid refuses a port, a path, and a host without a dot.
    host = urlsplit(settings.PUBLIC_ORIGIN).hostname or ""
    return f"https://{host}" if "." in host and not is_local(settings.PUBLIC_ORIGIN) else NO_CONTACT


@lru_cache(256)
def _sign(origin: str, contact: str, period: int) -> str:
    claims = {"aud": origin, "sub": contact, "exp": (period + 2) * TOKEN_SECONDS}
    return str(Vapid(keys.get_private_key()).sign(claims)["Authorization"])


def parse_retry_after(header: str) -> float:
    """The header has either seconds or a date."""
    if re.fullmatch(r"[0-9]+", header):
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - time.time()
    return min(max(seconds, 0), MAX_RETRY_AFTER_SECONDS)
