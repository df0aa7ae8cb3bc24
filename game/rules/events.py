"""The events of a match. No event contains a hidden card, so anyone may see them."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card
from .counting import Count
from .notation import Move
from .scoring import Play
from .state import Chica


@dataclass(frozen=True, slots=True)
class Dealt:
    """Each seat got five cards. `deal_number` is 1 at the start of a hand."""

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
    """A card was played. `scores` and `piles` are the totals after the play."""

    seat: int
    play: Play
    scores: tuple[int, int]
    piles: tuple[int, int]


@dataclass(frozen=True, slots=True)
class RondaCaught:
    """Caída en ronda: the last caída was on a card of the ronda of the seat `victim`.

    `bonus` is added to the play's own points.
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
        """The cards of the missed addition. Empty if only part of a run was missed."""
        return () if self.move.targets else self.cards[: self.cards.index(self.move.card)]


@dataclass(frozen=True, slots=True)
class Counted:
    """A hand ended. `leftover` is the cards left on the mesa, which nobody gets."""

    hand_number: int
    count: Count
    leftover: tuple[Card, ...]
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ChicaWon:
    """A chica ended. `won` is the number of chicas that each side has now won.

    `cuts_match_short` is true if a zapatero ended the match early.
    """

    chica: Chica
    won: tuple[int, int]
    ends_match: bool
    cuts_match_short: bool = False


Event: TypeAlias = (
    Dealt | RondaCalled | FourOfAKind | Played | RondaCaught | Claimed | Counted | ChicaWon
)
