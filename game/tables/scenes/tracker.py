"""The card tracker: how many cards of each rank a seat has seen played, holds, and has not seen."""

from collections import Counter
from dataclasses import dataclass

from game.rules import RANKS, SUITS, SeatView


@dataclass(frozen=True, slots=True)
class RankCount:
    rank: str
    played: int
    held: int

    @property
    def unseen(self) -> int:
        return len(SUITS) - self.played - self.held


def count_ranks(view: SeatView) -> list[RankCount]:
    played = Counter(move.card[0] for move in view.plays)
    held = Counter(card[0] for card in view.hand)
    return [RankCount(rank, played[rank], held[rank]) for rank in RANKS]
