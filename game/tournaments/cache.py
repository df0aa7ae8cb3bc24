"""What everyone sees of a tournament. It is read and rendered once, however many are watching."""

import gzip
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import Lock, RLock
from zlib import crc32

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import translation
from markupsafe import Markup

from . import labels
from .competition.ledger import Game, Ledger
from .live_games import LiveGame, get_live_games
from .models import Tournament
from .overview import SPECTATOR, Overview, load_overview

# How often an open page looks again. A large bracket has more watchers, and is more to send.
LOOK_SECONDS, SLOW_LOOK_SECONDS = 2, 5
MOST_TO_LOOK_OFTEN = 32
# A round robin with more games than this shows one round at a time.
MOST_GAMES_AT_ONCE, MOST_GAMES_ON_PAPER = 66, 496
#: In place of a round's number, for the sheet to print.
ALL_ROUNDS = 0

# The watchers of a change all come within moments, and the later ones wait for the first.
_reading, _scoring, _rendering = Lock(), Lock(), RLock()


@dataclass(frozen=True)
class _Version:
    """A tournament, as a key that changes whenever it does."""

    key: tuple[object, ...]
    tournament: Tournament = field(compare=False)


@dataclass(frozen=True)
class Board:
    """Two with one `stamp` look the same, and are in the same language."""

    code: str
    stamp: str
    tournament: Tournament = field(compare=False)
    live_games: dict[int, LiveGame] = field(compare=False)

    @property
    def overview(self) -> Overview:
        return get_overview(self.tournament)

    @property
    def seconds(self) -> int:
        return _seconds(self.tournament)

    def html(self, template: str, round: int | None = None) -> Markup:
        with _rendering:
            return _rendered(self, template, round)

    def gzipped(self, template: str, round: int | None = None) -> bytes:
        with _rendering:
            return _gzipped(self, template, round)


def get_overview(tournament: Tournament) -> Overview:
    with _reading:
        return _overview(_Version((tournament.code, _moment(tournament)), tournament))


def get_overview_for_update(tournament: Tournament) -> Overview:
    """Around this very row, which the caller has locked and may change. It waits for no reader."""
    shared = _overview(_Version((tournament.code, _moment(tournament)), copy(tournament)))
    return replace(shared, tournament=tournament)


def get_board(tournament: Tournament) -> Board:
    """Opening a table or playing a card does not touch the tournament, so those are looked up."""
    moment, live_games = _moment(tournament), None
    if tournament.order:
        key = f"underway:{tournament.code}:{moment}"
        # For less than the time between two looks, so that no worker shows a page an older score.
        seconds = _seconds(tournament) - 1
        with _scoring:
            live_games = cache.get_or_set(key, lambda: get_live_games(tournament), seconds)
    stamp = f"{moment}-{crc32(repr(live_games).encode())}-{translation.get_language()}"
    return Board(tournament.code, stamp, tournament, live_games or {})


def _seconds(tournament: Tournament) -> int:
    return LOOK_SECONDS if tournament.entered <= MOST_TO_LOOK_OFTEN else SLOW_LOOK_SECONDS


def _moment(tournament: Tournament) -> str:
    # With the time, because a version comes round again after a backup is restored.
    return f"{tournament.version}-{tournament.updated_at.microsecond}"


@lru_cache(32)
def _overview(version: _Version) -> Overview:
    return load_overview(version.tournament)


@lru_cache(64)
def _gzipped(board: Board, template: str, round: int | None) -> bytes:
    return gzip.compress(board.html(template, round).encode(), compresslevel=6)


@lru_cache(64)
def _rendered(board: Board, template: str, round: int | None) -> Markup:
    overview = board.overview
    context = {
        "board": board,
        "overview": overview,
        "live_games": board.live_games,
        "labels": labels,
    }
    context |= {"role": SPECTATOR, "round": round}
    if overview.ledger:
        context["rounds"] = _table_rounds(overview.ledger, round)
    return Markup(render_to_string(template, context))


def _table_rounds(ledger: Ledger, asked: int | None) -> dict[int, list[Game]]:
    """The games before any knockout, by round. Of a long round robin, only one round's."""
    plan = ledger.plan
    shown = range(1, plan.table_rounds + 1)
    most = MOST_GAMES_ON_PAPER if asked == ALL_ROUNDS else MOST_GAMES_AT_ONCE
    if not plan.bracket and len(plan.fixtures) > most:
        current = next((game.fixture.round for game in ledger.games if game.is_open), plan.rounds)
        first = min(max(asked or current, 1), plan.rounds)
        shown = range(first, first + 1)
    rounds: dict[int, list[Game]] = {number: [] for number in shown}
    for game in ledger.games:
        if game.fixture.round in rounds:
            rounds[game.fixture.round].append(game)
    return rounds
