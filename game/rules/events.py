"""What happened, as values. Every event is public: none names a card that is still hidden."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card
from .counting import Count
from .notation import Move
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
class RondaCaught:
    """Caída en ronda: the caída just played fell on the ronda of the seat `victim`.

    `bonus` comes on top of the play's own points.
    """

    seat: int
    victim: int
    bonus: int
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Claimed:
    """`seat` took the cards that the seat `victim` missed with `move`."""

    seat: int
    cards: tuple[Card, ...]
    victim: int
    move: Move
    piles: tuple[int, int]

    @property
    def addends(self) -> tuple[Card, ...]:
        """The addition that was overlooked, unless all that was missed is the rest of a run."""
        return () if self.move.targets else self.cards[: self.cards.index(self.move.card)]


@dataclass(frozen=True, slots=True)
class Counted:
    """The end of a hand. `leftover` was on the mesa and goes to nobody."""

    hand_number: int
    count: Count
    leftover: tuple[Card, ...]
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ChicaWon:
    """`won` is the number of chicas that each side now has.

    `cuts_match_short` is for a zapatero that ends a match with chicas still to be won.
    """

    chica: Chica
    won: tuple[int, int]
    ends_match: bool
    cuts_match_short: bool = False


Event: TypeAlias = (
    Dealt | RondaCalled | FourOfAKind | Played | RondaCaught | Claimed | Counted | ChicaWon
)
