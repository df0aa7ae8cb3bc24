"""Rate limits, for each player and for each IP address."""

import logging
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
    """Where uses are counted. `settings.RATE_COUNTER` names the class."""

    def spend(self, allowances: dict[str, int], seconds: int) -> bool:
        """Counts a use of each key in turn. Returns False at the first that is over its limit."""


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
    """At most `per_player` uses within `seconds` of the first.

    `per_ip` is larger, because an office shares one IP address.
    """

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
            # The player is counted first, so a refused request uses none of the IP's allowance.
            shares = {get_player_id(request): self.per_player, network: self.per_ip}
            throttle(self.name, shares, self.seconds, self.message)


def throttle(name: str, shares: Mapping[Any, int], seconds: int, message: str) -> None:
    """Counts a use against each limit in turn, and raises Refusal at the first that is exceeded."""
    if not settings.RATE_LIMITS:
        return
    allowances = {f"limit:{name}:{whose}": most for whose, most in shares.items()}
    try:
        allowed = _counter().spend(allowances, seconds)
    except Exception as error:
        # People must be able to play while Redis restarts.
        logger.warning("A rate limit could not be counted: %s", type(error).__name__)
        return
    if not allowed:
        raise Refusal(gettext(message), status=429)


def client_ip(request: HttpRequest) -> str:
    """The visitor's IP address. For IPv6 it is the /64, since one household has all of it."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
