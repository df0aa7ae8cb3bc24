"""Shuffling and dealing. Every shuffle is derived from the seed, so players can verify it."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from .cards import DECK, HAND_SIZE, Card
from .notation import Move

SEAT_COUNTS = (2, 4)


def new_seed() -> str:
    return secrets.token_hex(32)


def fingerprint(seed: str) -> str:
    """Returns the hash that a table shows from the start, to prove that the seed is fixed."""
    return sha256(seed.encode()).hexdigest()


def stock_of(seed: str, hand: int) -> tuple[Card, ...]:
    """Returns the shuffled deck, top card first. Hands are numbered from 1 across all chicas."""
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{hand}:{card}".encode()).digest()))


def order_of_play(seats: int, dealer: int) -> tuple[int, ...]:
    return tuple((dealer + step) % seats for step in range(1, seats + 1))


def deals_in_a_hand(seats: int) -> int:
    return len(DECK) // (seats * HAND_SIZE)


def deal(
    stock: tuple[Card, ...], seats: int, dealer: int
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    """Returns five cards for each seat, indexed by seat, and the remaining stock."""
    starts = ((seat - dealer - 1) % seats * HAND_SIZE for seat in range(seats))
    return tuple(stock[start : start + HAND_SIZE] for start in starts), stock[seats * HAND_SIZE :]


def side_of(seat: int) -> int:
    return seat % 2


def played_this_deal(plays: Sequence[Move], seat: int, seats: int, dealer: int) -> tuple[Card, ...]:
    this_deal = plays[len(plays) - len(plays) % (seats * HAND_SIZE) :]
    return tuple(move.card for move in this_deal[(seat - dealer - 1) % seats :: seats])
