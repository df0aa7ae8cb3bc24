"""All 1,024 mesas against every rank, checked by trying every subset of the mesa."""

from itertools import combinations

import pytest

from game.rules import RANKS, Position, Ruleset


def by_brute_force(mesa, rank, two_cards_only):
    numbers = [other for other in mesa if other < 7]
    ways = [(rank,)] if rank in mesa else []
    for size in [2] if two_cards_only else range(2, 8):
        for cards in combinations(numbers, size):
            if rank < 7 and sum(cards) + size == rank + 1:
                ways.append(cards)
    end = next(above for above in range(rank + 1, 11) if above not in mesa)
    return sorted((*way, *range(rank + 1, end)) for way in ways) or [()]


@pytest.mark.parametrize("two_cards_only", [False, True])
def test_every_capture_and_no_other(two_cards_only):
    rules = Ruleset(two_card_additions=two_cards_only)
    for mask in range(1024):
        mesa = [rank for rank in range(10) if mask >> rank & 1]
        cards = tuple(RANKS[rank] + "b" for rank in mesa)
        for rank in range(10):
            plays = Position((RANKS[rank] + "o",), cards, rules=rules).legal_plays()
            taken = sorted(tuple(RANKS.index(card[0]) for card in play.takes) for play in plays)
            assert taken == by_brute_force(mesa, rank, two_cards_only), (cards, rank)
