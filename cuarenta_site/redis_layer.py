"""The channel layer of several workers.

It is the pub/sub one, which keeps idle sockets alive and survives a restart of Redis.
"""

from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

from .redis_cache import client_of


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, url: str) -> None:
        super().__init__(hosts=[{"address": url, "socket_connect_timeout": 1}], prefix="asgi")
        self._redis = client_of(url)

    def group_send_from_thread(self, group: str, message: dict[str, Any]) -> None:
        """`group_send` sends one message at a time, and each waits its turn on a busy loop."""
        self._redis.publish(f"asgi__group__{group}", self.serialize(message))
