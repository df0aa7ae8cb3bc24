"""Legal moves: matches, additions and the run that follows a capture."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from .cards import RANKS, Card, rank_of, value_of
from .errors import IllegalMove, Reason
from .notation import Move
from .ruleset import Ruleset


@cache
def _additions(value: int, two_cards_only: bool) -> tuple[tuple[int, ...], ...]:
    """Returns every set of different ranks whose values add up to `value`."""
    sizes = [2] if two_cards_only else range(2, value)
    return tuple(
        tuple(addend - 1 for addend in addends)
        for size in sizes
        for addends in combinations(range(1, value), size)
        if sum(addends) == value
    )


def get_captures(card: Card, mesa: Sequence[Card], rules: Ruleset) -> list[Move]:
    """Returns the card's match, if it has one, followed by its additions."""
    by_rank = {rank_of(other): other for other in mesa}
    ways = [(rank_of(card),), *_additions(value_of(card) or 0, rules.two_card_additions)]
    return [
        Move(card, tuple(by_rank[rank] for rank in way))
        for way in ways
        if all(rank in by_rank for rank in way)
    ]


def get_legal_moves(card: Card, mesa: Sequence[Card], rules: Ruleset) -> list[Move]:
    """Returns the card's captures, or the move that lays it down if it has none.

    By eye, the moves that miss cards come after those.
    """
    captures = get_captures(card, mesa, rules)
    if not captures or not rules.by_eye:
        return captures or [Move(card)]
    stops = range(len(run_from(rank_of(card) + 1, mesa)))
    short = [Move(card, each.targets, stop) for each in captures for stop in reversed(stops)]
    can_match = len(captures[0].targets) == 1
    return captures + short + ([] if can_match else [Move(card)])


def run_from(rank: int, mesa: Sequence[Card]) -> tuple[Card, ...]:
    """Returns the mesa's cards from `rank` upwards, until a rank is missing."""
    by_rank = {rank_of(other): other for other in mesa}
    run: list[Card] = []
    while rank + len(run) in by_rank:
        run.append(by_rank[rank + len(run)])
    return tuple(run)


def run_above(card: Card, mesa: Sequence[Card]) -> tuple[tuple[Card, ...], str | None]:
    """Returns the run that follows a capture, and the missing rank if higher cards remain."""
    run = run_from(rank_of(card) + 1, mesa)
    missing = rank_of(card) + 1 + len(run)
    return run, RANKS[missing] if any(rank_of(other) > missing for other in mesa) else None


def check_move(move: Move, hand: Sequence[Card], mesa: Sequence[Card], rules: Ruleset) -> None:
    """Raises IllegalMove, with the most specific reason, if the move is not legal."""
    if move.card not in hand:
        raise IllegalMove(Reason.NOT_IN_HAND)
    legal = get_legal_moves(move.card, mesa, rules)
    if move in legal:
        return
    rank = move.card[0]
    if Move(move.card, move.targets) in legal:
        raise IllegalMove(Reason.NOT_SHORT if rules.by_eye else Reason.RUN_IS_AUTOMATIC)
    if not move.targets:
        raise IllegalMove(Reason.MUST_CAPTURE, rank=rank)
    if any(target not in mesa for target in move.targets):
        raise IllegalMove(Reason.NOT_ON_MESA)
    run, _ = run_above(move.card, mesa)
    without_run = tuple(target for target in move.targets if target not in run)
    if without_run and Move(move.card, without_run) in legal:
        raise IllegalMove(Reason.RUN_IS_AUTOMATIC)
    if len(move.targets) == 1:
        raise IllegalMove(Reason.WRONG_RANK, rank=rank)
    values = [value_of(card) for card in (move.card, *move.targets)]
    if None in values:
        raise IllegalMove(Reason.FIGURE_IN_ADDITION)
    total = sum(value or 0 for value in values[1:])
    if total != values[0]:
        raise IllegalMove(Reason.WRONG_SUM, rank=rank, total=total)
    raise IllegalMove(Reason.TWO_CARDS_ONLY)
