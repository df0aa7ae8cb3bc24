"""Counts the rate limits of several workers in Redis, in one round trip for each request."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from redis import Redis, exceptions

REST_SECONDS = 3
_SPEND = """
for number, key in ipairs(KEYS) do
    local used = redis.call('incr', key)
    if used == 1 then redis.call('expire', key, ARGV[1]) end
    if used > tonumber(ARGV[number + 1]) then return 0 end
end
return 1
"""


class RedisCounter:
    """See `game.players.throttling.Counter`."""

    def __init__(self) -> None:
        self._redis = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1)
        self._resting_until = 0.0

    def spend(self, allowances: dict[str, int], seconds: int) -> bool:
        with self._asking() as redis:
            mosts = allowances.values()
            return bool(redis.eval(_SPEND, len(allowances), *_ours(allowances), seconds, *mosts))

    @contextmanager
    def _asking(self) -> Iterator[Any]:
        """After a timeout, fails at once for a while. Otherwise every move would wait for Redis."""
        if time.monotonic() < self._resting_until:
            raise exceptions.TimeoutError("Redis did not answer a moment ago.")
        try:
            yield self._redis
        except exceptions.TimeoutError:
            self._resting_until = time.monotonic() + REST_SECONDS
            raise


def _ours(keys: Iterable[str]) -> list[str]:
    return [settings.REDIS_PREFIX + key for key in keys]
