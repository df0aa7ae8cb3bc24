"""Measures two bots against each other. Every deal is played twice, with the sides swapped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from math import log10, sqrt
from time import process_time

from game.rules import Claim, Move, Ruleset, SeatView, play, seat_view, start

_Z95 = 1.96


@dataclass
class Contestant:
    """A function that chooses moves, and the CPU seconds that it has used."""

    choose: Callable[[SeatView], Move | Claim]
    moves: int = 0
    seconds: float = 0
    slowest: float = 0

    def move(self, view: SeatView) -> Move | Claim:
        began = process_time()
        move = self.choose(view)
        spent = process_time() - began
        self.moves, self.seconds = self.moves + 1, self.seconds + spent
        self.slowest = max(self.slowest, spent)
        return move


@dataclass(frozen=True)
class ArenaResult:
    """The first contestant's share of the chicas, with its 95% confidence interval."""

    chicas: int
    share: float
    low: float
    high: float


def play_chica(sides: Sequence[Contestant], rules: Ruleset, seats: int, seed: str) -> int:
    """Returns the winning side."""
    state, _ = start(replace(rules, chicas_to_win=1), seats, int(seed, 16) % seats, seed)
    while state.winner is None:
        state, _ = play(state, sides[state.turn % 2].move(seat_view(state, state.turn)))
    return state.winner


def deal_seed(name: str, number: int) -> str:
    return sha256(f"{name}:{number}".encode()).hexdigest()


def play_pairs(
    first: Contestant, second: Contestant, rules: Ruleset, seats: int, seed: str, pairs: int
) -> Iterator[int]:
    """Yields, for each pair of chicas, how many of the two the first contestant won."""
    for number in range(pairs):
        cards = deal_seed(seed, number)
        as_side_0 = play_chica((first, second), rules, seats, cards) == 0
        yield as_side_0 + (play_chica((second, first), rules, seats, cards) == 1)


def summarize(wins: Sequence[int]) -> ArenaResult:
    """Computes the interval over pairs, because the two chicas of a pair have the same cards.

    One won and one lost pair are added, so that a few wins in a row do not look like certainty.
    """
    shares = [0, 1, *(won / 2 for won in wins)]
    centre = sum(shares) / len(shares)
    margin = _Z95 * sqrt(sum((share - centre) ** 2 for share in shares)) / len(shares)
    chicas = 2 * len(wins)
    share = sum(wins) / chicas
    return ArenaResult(chicas, share, max(centre - margin, 0), min(centre + margin, 1))


def elo(share: float) -> float:
    if share in (0, 1):
        return float("inf") if share else float("-inf")
    return 400 * log10(share / (1 - share))
