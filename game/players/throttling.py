"""Rate limits, for each guest and for each address."""

import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, Protocol

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.translation import gettext, gettext_noop

from game.web.exceptions import Refusal

from .identity import get_player_id

logger = logging.getLogger(__name__)


class Counter(Protocol):
    """`settings.RATE_COUNTER` names the one in use. Several workers need one that they share."""

    def spend(self, allowances: dict[str, int], seconds: int) -> bool:
        """Counts a use of each key in turn, and stops with False at one over its allowance."""


class CacheCounter:
    def spend(self, allowances: dict[str, int], seconds: int) -> bool:
        return all(
            (1 if cache.add(key, 1, seconds) else cache.incr(key)) <= most
            for key, most in allowances.items()
        )


@lru_cache(1)
def _counter() -> Counter:
    counter: Counter = import_string(settings.RATE_COUNTER)()
    return counter


@dataclass(frozen=True, slots=True)
class RateLimit:
    """At most `per_guest` in each window, and `per_address`, which has room for a whole office."""

    name: str
    per_player: int
    per_ip: int
    seconds: int
    message: str = gettext_noop("That is too many at once. Wait a few minutes and try again.")

    def spend(self, request: HttpRequest, code: str = "") -> None:
        """Counts one use, and refuses it if it is one too many.

        With the `code` of a table, circle or the like, the IP address is counted for that code
        alone. Strangers at the same address then cannot lock out someone who was invited.
        """
        if settings.RATE_LIMITS:
            network = f"{client_ip(request)}:{code}"
            # The guest comes first, so that one who is refused uses up nothing of the office's.
            shares = {get_player_id(request): self.per_player, network: self.per_ip}
            throttle(self.name, shares, self.seconds, self.message)


def throttle(name: str, shares: Mapping[Any, int], seconds: int, message: str) -> None:
    """Counts a use against each share in turn, and refuses it at the first that is used up."""
    if not settings.RATE_LIMITS:
        return
    window = int(time.time()) // seconds
    allowances = {f"limit:{name}:{window}:{whose}": most for whose, most in shares.items()}
    try:
        allowed = _counter().spend(allowances, seconds)
    except Exception as error:
        # People must be able to play while Redis restarts.
        logger.warning("A rate limit could not be counted: %s", type(error).__name__)
        return
    if not allowed:
        raise Refusal(gettext(message), status=429)


def client_ip(request: HttpRequest) -> str:
    """The visitor's address; for IPv6 the /64, since one household holds all of it."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
