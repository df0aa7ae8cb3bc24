"""How one game ended."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules import Chica
from game.rules.engine import chicas_won
from game.rules.scoring import WINNING_SCORE


class OutcomeType(StrEnum):
    PLAYED = "played"
    #: The last chica has the score at the moment of the resignation.
    RESIGNED = "resigned"
    WALKOVER = "walkover"
    WITHDRAWN = "withdrawn"
    BOTH_ABSENT = "both_absent"
    #: Nobody came through from an earlier game to be the rival.
    UNOPPOSED = "unopposed"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Sides are in the order of the game's entrants. `winner` is None if both sides lost."""

    winner: int | None
    chicas: tuple[Chica, ...] = ()
    way: OutcomeType = OutcomeType.PLAYED

    @property
    def was_played(self) -> bool:
        return self.way in (OutcomeType.PLAYED, OutcomeType.RESIGNED)

    @property
    def won(self) -> tuple[int, int]:
        return chicas_won(self.chicas)

    @property
    def points(self) -> tuple[int, int]:
        """The points for the standings. A game that was not played gives none."""
        if self.winner is None or not self.was_played:
            return 0, 0
        scores = [list(chica.scores) for chica in self.chicas]
        if self.way == OutcomeType.RESIGNED:
            # Otherwise a side could resign to keep its rival's points low.
            scores[-1][self.winner] = WINNING_SCORE
        first, second = map(sum, zip(*scores, strict=True))
        return first, second


@dataclass(frozen=True, slots=True)
class LedgerResult:
    """A result counts only while its game has these two entrants."""

    entrants: tuple[int, int]
    outcome: Outcome
