"""Everyone's margins as bars, in the units of an SVG drawing."""

from dataclasses import dataclass

from .standings import MarginDistribution

# Margins are even and never 0, so a bar holds three: 2 to 6, 8 to 12, and so on to "32 and up".
STEP = 6
BARS_A_SIDE = 6
PITCH = 25
LEFT, BASE, TALLEST, SHORTEST = 10, 112, 72, 4


@dataclass(frozen=True, slots=True)
class HistogramBar:
    """`low` or `high` is None at an open end. Resignations fall in the first bar."""

    low: int | None
    high: int | None
    players: int
    centre: float
    height: int
    has_me: bool
    has_par: bool

    @property
    def top(self) -> int:
        return BASE - self.height

    @property
    def won(self) -> bool:
        return self.low is not None and self.low > 0


def bar_index(margin: int) -> int:
    distance = min((abs(margin) - 1) // STEP, BARS_A_SIDE - 1)
    return BARS_A_SIDE + distance if margin > 0 else BARS_A_SIDE - 1 - distance


def histogram_bars(
    distribution: MarginDistribution, mine: int | None, par: int | None
) -> list[HistogramBar]:
    counts = [0] * (2 * BARS_A_SIDE)
    for margin, players in distribution.counts.items():
        counts[bar_index(margin)] += players
    # The first few players make low bars, not towers.
    full = max(*counts, 3)
    bars = []
    for index, players in enumerate(counts):
        edge = (index - BARS_A_SIDE) * STEP
        low, high = (edge + 2, edge + STEP) if edge >= 0 else (edge, edge + STEP - 2)
        bars.append(
            HistogramBar(
                low=low if index > 0 else None,
                high=high if index < len(counts) - 1 else None,
                players=players,
                centre=LEFT + (index + 0.5) * PITCH,
                height=max(SHORTEST, TALLEST * players // full) if players else 0,
                has_me=mine is not None and bar_index(mine) == index,
                has_par=par is not None and bar_index(par) == index,
            )
        )
    return bars
