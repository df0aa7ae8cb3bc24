"""How one game ended."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules import Chica
from game.rules.engine import chicas_won
from game.rules.scoring import WINNING_SCORE


class OutcomeType(StrEnum):
    PLAYED = "played"
    #: The last chica is the one that was given up, as it stood.
    RESIGNED = "resigned"
    WALKOVER = "walkover"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Sides are in the order of the game's entrants."""

    winner: int
    chicas: tuple[Chica, ...] = ()
    way: OutcomeType = OutcomeType.PLAYED

    @property
    def won(self) -> tuple[int, int]:
        return chicas_won(self.chicas)

    @property
    def points(self) -> tuple[int, int]:
        """For a table. A chica that is given away is 40 to its winner, so giving up never pays."""
        scores = [list(chica.scores) for chica in self.chicas] or [[0, 0]]
        if self.way != OutcomeType.PLAYED:
            scores[-1][self.winner] = WINNING_SCORE
        first, second = map(sum, zip(*scores, strict=True))
        return first, second


@dataclass(frozen=True, slots=True)
class LedgerResult:
    """It stands only for as long as these are the game's entrants."""

    entrants: tuple[int, int]
    outcome: Outcome
