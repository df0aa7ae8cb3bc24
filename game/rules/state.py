"""The full state of a match, with hidden cards. Pages and bots get a SeatView instead."""

from dataclasses import dataclass, field
from enum import StrEnum

from .cards import Card
from .claims import ClaimsMade, get_claimable_move, get_missed_claims
from .notation import Claim, Move
from .ruleset import Ruleset
from .scoring import ZAPATERO_UNDER


class Ending(StrEnum):
    """How a chica was won. The first three are wins on points."""

    CAIDA = "caida"
    LIMPIA = "limpia"
    COUNT = "count"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FOUR_CAIDAS = "four_caidas"


@dataclass(frozen=True, slots=True)
class Chica:
    """A finished chica. Scores and the winner are by side."""

    scores: tuple[int, int]
    winner: int
    ending: Ending

    @property
    def zapatero(self) -> bool:
        """Whether the losing side lost on points with fewer than ten."""
        on_points = self.ending not in (Ending.FOUR_OF_A_KIND, Ending.FOUR_CAIDAS)
        return on_points and self.scores[1 - self.winner] < ZAPATERO_UNDER


@dataclass(frozen=True, slots=True)
class State:
    """`hands` is indexed by seat; `scores`, `piles` and `streaks` (caídas in a row) by side.

    `plays` and `claimed` cover the current hand. `ply` counts all moves of the match, with claims.
    """

    rules: Ruleset
    seats: int
    dealer: int
    # repr=False keeps the secrets out of logs and tracebacks.
    seed: str = field(repr=False)
    stock: tuple[Card, ...] = field(default=(), repr=False)
    hands: tuple[tuple[Card, ...], ...] = field(default=(), repr=False)
    hand_number: int = 0
    mesa: tuple[Card, ...] = ()
    last: Card | None = None
    scores: tuple[int, int] = (0, 0)
    piles: tuple[tuple[Card, ...], tuple[Card, ...]] = ((), ())
    streaks: tuple[int, int] = (0, 0)
    rondas: tuple[int, ...] = ()
    plays: tuple[Move, ...] = ()
    ply: int = 0
    chicas: tuple[Chica, ...] = ()
    winner: int | None = None
    claimed: ClaimsMade = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What the seat to move may claim before it plays."""
        if self.winner is not None:
            return ()
        return get_missed_claims(
            get_claimable_move(self.plays, self.claimed), self.mesa, self.rules
        )

    @property
    def turn(self) -> int:
        """The seat to move. It means nothing once there is a winner."""
        return (self.dealer + 1 + len(self.plays)) % self.seats
