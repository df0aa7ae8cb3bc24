"""Reads and renders each version of a tournament once per process, however many are watching."""

import gzip
from collections import OrderedDict
from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass, replace
from threading import Lock, RLock
from typing import Generic, TypeVar
from zlib import crc32

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import translation
from markupsafe import Markup

from . import labels
from .live_games import LiveGame, get_live_games
from .models import Tournament
from .overview import SPECTATOR, Overview, load_overview

# A large tournament has more spectators and a larger page, so its pages poll less often.
POLL_SECONDS, SLOW_POLL_SECONDS = 2, 5
MAX_ENTRANTS_FOR_FAST_POLL = 32
#: Games and entrants in all cached overviews. The largest tournament has 8,256.
MAX_CACHED_ROWS = 30_000
MAX_CACHED_PAGE_SIZE = 8_000_000

T = TypeVar("T")


class LatestVersionCache(Generic[T]):
    """Keeps one version for each key. Over `max_size`, drops the least recently used keys."""

    def __init__(self, max_size: int) -> None:
        self.max_size, self.size, self._lock = max_size, 0, Lock()
        self._items: OrderedDict[Hashable, tuple[str, T, int]] = OrderedDict()

    def get(self, key: Hashable, version: str) -> T | None:
        with self._lock:
            if key not in self._items or self._items[key][0] != version:
                return None
            self._items.move_to_end(key)
            return self._items[key][1]

    def set(self, key: Hashable, version: str, value: T, size: int) -> None:
        with self._lock:
            if key in self._items:
                self.size -= self._items.pop(key)[2]
            self._items[key] = version, value, size
            self.size += size
            while self.size > self.max_size:
                self.size -= self._items.popitem(last=False)[1][2]


overviews = LatestVersionCache[Overview](MAX_CACHED_ROWS)
pages = LatestVersionCache[tuple[Markup, bytes]](MAX_CACHED_PAGE_SIZE)

# After a change, all spectators poll within moments. With these locks, only the first computes.
_overview_lock, _live_games_lock, _render_lock = Lock(), Lock(), RLock()


@dataclass(frozen=True)
class Board:
    """The public part of a tournament's pages. `stamp` changes whenever it would look different."""

    tournament: Tournament
    stamp: str
    live_games: dict[int, LiveGame]

    @property
    def poll_seconds(self) -> int:
        return _poll_seconds(self.tournament)

    def html(self, template: str, round: int | None = None) -> Markup:
        return self._render(template, round)[0]

    def gzipped(self, template: str, round: int | None = None) -> bytes:
        return self._render(template, round)[1]

    def _render(self, template: str, round: int | None) -> tuple[Markup, bytes]:
        key = self.tournament.code, template, round, translation.get_language()
        with _render_lock:
            if page := pages.get(key, self.stamp):
                return page
            context = {
                "board": self,
                "overview": get_overview(self.tournament),
                "live_games": self.live_games,
                "labels": labels,
                "role": SPECTATOR,
                "round": round,
            }
            html = Markup(render_to_string(template, context))
            page = html, gzip.compress(html.encode(), compresslevel=6)
            pages.set(key, self.stamp, page, len(html) + len(page[1]))
            return page


def get_overview(tournament: Tournament) -> Overview:
    with _overview_lock:
        return _get_overview(tournament)


def get_overview_for_update(tournament: Tournament) -> Overview:
    """Holds the caller's own row, which it has locked and may change. Never waits for a reader."""
    return replace(_get_overview(copy(tournament)), tournament=tournament)


def get_board(tournament: Tournament) -> Board:
    """A move or a new table does not change the version, so live games are read separately."""
    version, live_games = _version(tournament), None
    if tournament.order:
        key = f"live-games:{tournament.code}:{version}"
        # Shorter than the time between polls, so that no worker sends a page an older score.
        seconds = _poll_seconds(tournament) - 1
        with _live_games_lock:
            live_games = cache.get_or_set(key, lambda: get_live_games(tournament), seconds)
    stamp = f"{version}-{crc32(repr(live_games).encode())}-{translation.get_language()}"
    return Board(tournament, stamp, live_games or {})


def _get_overview(tournament: Tournament) -> Overview:
    overview = overviews.get(tournament.code, _version(tournament))
    if overview is None:
        overview = load_overview(tournament)
        games = len(overview.ledger.plan.fixtures) if overview.ledger else 0
        # The 20 stands for what even an empty tournament takes.
        size = 20 + games + len(overview.entrants)
        overviews.set(tournament.code, _version(tournament), overview, size)
    return overview


def _poll_seconds(tournament: Tournament) -> int:
    return POLL_SECONDS if tournament.entered <= MAX_ENTRANTS_FOR_FAST_POLL else SLOW_POLL_SECONDS


def _version(tournament: Tournament) -> str:
    # Includes the time, because a version number is used again after a backup is restored.
    return f"{tournament.version}-{tournament.updated_at.microsecond}"
