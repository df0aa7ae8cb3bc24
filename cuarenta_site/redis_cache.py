"""Django's Redis cache, made cheap enough to count every move against the rate limits."""

import time
from functools import cache
from typing import Any

from django.core.cache.backends import redis as django_redis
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


class _Impatient(Redis):
    """After a time-out it fails at once for a while, or else every move would wait out its own."""

    resting_until = 0.0

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if time.monotonic() < _Impatient.resting_until:
            raise exceptions.TimeoutError("Redis did not answer a moment ago.")
        try:
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except exceptions.TimeoutError:
            _Impatient.resting_until = time.monotonic() + REST_SECONDS
            raise


@cache
def client_of(url: str) -> Redis:
    """One a process. Django would make a client for each command and a pool for each socket."""
    return _Impatient.from_url(url, socket_connect_timeout=1, socket_timeout=1)


class _Client(django_redis.RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return client_of(self._servers[0])


class RedisCache(django_redis.RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _Client

    def spend(self, allowances: dict[str, int], seconds: int) -> bool:
        """Counts a use of each key in turn, until one is over its allowance, in one round trip."""
        keys = [self.make_key(key) for key in allowances]
        client = self._cache.get_client()
        return bool(client.eval(_SPEND, len(keys), *keys, seconds, *allowances.values()))
