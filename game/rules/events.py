"""What happened, as values. Every event is public: none names a card that is still hidden."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card
from .counting import Count
from .scoring import Play
from .state import Chica


@dataclass(frozen=True, slots=True)
class Dealt:
    """Five cards to each seat. Deal 1 opens a hand."""

    hand_number: int
    deal_number: int
    dealer: int


@dataclass(frozen=True, slots=True)
class RondaCalled:
    seat: int
    points: int
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class FourOfAKind:
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Played:
    """`scores` and `piles` are as the play left them."""

    seat: int
    play: Play
    scores: tuple[int, int]
    piles: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Counted:
    """The end of a hand. `leftover` was on the mesa and goes to nobody."""

    hand_number: int
    count: Count
    leftover: tuple[Card, ...]
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ChicaWon:
    """`won` is the number of chicas that each side now has."""

    chica: Chica
    won: tuple[int, int]
    ends_match: bool


Event: TypeAlias = Dealt | RondaCalled | FourOfAKind | Played | Counted | ChicaWon
