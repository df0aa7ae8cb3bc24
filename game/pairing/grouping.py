"""Groups seeks into tables: the longest wait first, with the nearest ratings."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import product
from statistics import fmean
from uuid import UUID

from .models import Seek

# The allowed difference between two ratings grows while the players wait.
INITIAL_RATING_GAP, RATING_GAP_PER_SECOND = 150, 50

#: One seeker, or two who are partners.
Party = list[Seek]
Blocks = Collection[frozenset[UUID]]


def group_seeks(seeks: Sequence[Seek], blocks: Blocks, now: datetime) -> Iterator[list[Seek]]:
    pools: dict[tuple[int, bool], list[Party]] = defaultdict(list)
    for party in sorted(_group_parties(seeks), key=_since):
        if frozenset(seek.pk for seek in party) not in blocks:
            pools[party[0].seats, party[0].rated].append(party)
    for (size, _), waiting in pools.items():
        while waiting:
            first = waiting.pop(0)
            chosen = _fill_table(first, waiting, size, blocks, now)
            if sum(map(len, chosen)) < size:
                willing = [party for party in waiting if _takes_bots(party)]
                chosen = (
                    _fill_table(first, willing, size, blocks, now) if _takes_bots(first) else []
                )
            if sum(map(len, chosen)) > 1:
                waiting[:] = [party for party in waiting if party not in chosen]
                yield [seek for party in chosen for seek in party]


def assign_seats(seeks: Sequence[Seek]) -> list[Seek | None]:
    """Seats partners opposite each other, and makes the sides even in rating. None is a bot."""
    size = seeks[0].seats
    sides: list[list[Seek | None]] = [
        [*party] for party in _group_parties(seeks) if len(party) == 2
    ]
    sides += [[] for _ in range(2 - len(sides))]
    alone = sorted((seek for seek in seeks if not seek.party), key=lambda seek: -seek.rating)
    for seek, side in zip(alone, (0, 1, 1, 0), strict=False):
        sides[side if len(sides[side]) < size // 2 else 1 - side].append(seek)
    return [(sides[seat % 2] + [None, None])[seat // 2] for seat in range(size)]


def _group_parties(seeks: Sequence[Seek]) -> list[Party]:
    """Leaves out a player whose partner is missing."""
    together: dict[str, Party] = defaultdict(list)
    for seek in seeks:
        together[seek.party].append(seek)
    alone = together.pop("", [])
    return [*([seek] for seek in alone), *(pair for pair in together.values() if len(pair) == 2)]


def _fill_table(
    first: Party, others: list[Party], size: int, blocks: Blocks, now: datetime
) -> list[Party]:
    rating = _rating(first)
    near = [
        party
        for party in others
        if abs(_rating(party) - rating)
        <= INITIAL_RATING_GAP + RATING_GAP_PER_SECOND * (now - _since(first)).total_seconds()
    ]
    near.sort(key=lambda party: abs(_rating(party) - rating))
    best = [first]
    # Three single players leave no room for a pair, so also try with the pairs first.
    for order in (near, sorted(near, key=len, reverse=True)):
        chosen = [first]
        for party in order:
            seated = [seek.pk for each in chosen for seek in each]
            meetings = (frozenset(two) for two in product(seated, (seek.pk for seek in party)))
            if len(seated) + len(party) <= size and not any(two in blocks for two in meetings):
                chosen.append(party)
        best = max(best, chosen, key=lambda parties: sum(map(len, parties)))
    return best


def _rating(party: Party) -> float:
    return fmean(seek.rating for seek in party)


def _since(party: Party) -> datetime:
    return max(seek.since for seek in party)


def _takes_bots(party: Party) -> bool:
    return all(seek.with_bots for seek in party)
