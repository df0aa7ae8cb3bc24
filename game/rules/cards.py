"""The deck. A card is a string of its rank and its suit, such as "7o"."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A234567JQK"
SUITS = "oceb"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
HAND_SIZE = 5

_RANK_OF = {card: RANKS.index(card[0]) for card in DECK}
_PLACE_OF = {card: place for place, card in enumerate(DECK)}


def rank_of(card: Card) -> int:
    """Returns the card's index in run order, from 0 (ace) to 9 (king)."""
    return _RANK_OF[card]


def value_of(card: Card) -> int | None:
    """Returns the card's value in an addition, or None for J, Q and K."""
    rank = _RANK_OF[card]
    return rank + 1 if rank < 7 else None


def in_run_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_PLACE_OF.__getitem__))
