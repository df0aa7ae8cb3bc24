"""The cards of the hand in play, rank by rank, as one seat has seen them."""

from collections import Counter
from dataclasses import dataclass

from game.rules import RANKS, SUITS, SeatView


@dataclass(frozen=True, slots=True)
class Tally:
    rank: str
    played: int
    held: int

    @property
    def unseen(self) -> int:
        return len(SUITS) - self.played - self.held


def tallies(view: SeatView) -> list[Tally]:
    played = Counter(move.card[0] for move in view.plays)
    held = Counter(card[0] for card in view.hand)
    return [Tally(rank, played[rank], held[rank]) for rank in RANKS]
