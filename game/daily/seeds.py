"""Derives a day's seed from its date and a key. Never change it: all sites must agree."""

import hmac
from datetime import date
from itertools import count

from game.rules import HAND_SIZE, PRESETS, Record, stock_of
from game.rules.scoring import of_a_kind

PUBLISHED_KEY = "cuarenta"
RULES = PRESETS["clasico"]
OPPONENT = 4
PLAYER_SEAT = 0
# Every count pays someone 2 or more, so after 38 hands the score is 38-38 at the least.
LONGEST_CHICA = 39


def record_for(day: date, key: str) -> Record:
    """The day's match, before any move."""
    candidates = (candidate(day, key or PUBLISHED_KEY, number) for number in count())
    seed = next(seed for seed in candidates if not deals_four_of_a_kind(seed))
    return Record(RULES, seats=2, dealer=int(seed, 16) % 2, seed=seed)


def candidate(day: date, key: str, number: int) -> str:
    message = f"{day.isoformat()}:{number}".encode()
    return hmac.new(key.encode(errors="surrogateescape"), message, "sha256").hexdigest()


def deals_four_of_a_kind(seed: str) -> bool:
    stocks = (stock_of(seed, hand) for hand in range(1, LONGEST_CHICA + 1))
    return any(
        of_a_kind(stock[start : start + HAND_SIZE], 4)
        for stock in stocks
        for start in range(0, len(stock), HAND_SIZE)
    )
