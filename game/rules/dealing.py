"""The verifiable shuffle: every stock follows from the match's seed."""

import secrets
from hashlib import sha256

from .cards import DECK, HAND_SIZE, Card

SEAT_COUNTS = (2, 4)


def new_seed() -> str:
    return secrets.token_hex(32)


def fingerprint(seed: str) -> str:
    """What the table shows from the start, to prove later that the seed never changed."""
    return sha256(seed.encode()).hexdigest()


def stock_of(seed: str, hand: int) -> tuple[Card, ...]:
    """The forty cards of a hand (counted from 1, through every chica), top card first."""
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{hand}:{card}".encode()).digest()))


def order_of_play(seats: int, dealer: int) -> tuple[int, ...]:
    return tuple((dealer + step) % seats for step in range(1, seats + 1))


def deals_in_a_hand(seats: int) -> int:
    return len(DECK) // (seats * HAND_SIZE)


def deal(
    stock: tuple[Card, ...], seats: int, dealer: int
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    """Five cards for each seat, by seat number, and the stock that is left."""
    starts = ((seat - dealer - 1) % seats * HAND_SIZE for seat in range(seats))
    return tuple(stock[start : start + HAND_SIZE] for start in starts), stock[seats * HAND_SIZE :]


def side_of(seat: int) -> int:
    return seat % 2
