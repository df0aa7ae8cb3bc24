"""The positions of the mesa's cards when playing by eye. A card never moves until it is taken."""

from typing import NamedTuple

from game.rules import Card, Claim, SeatView
from game.rules.scoring import evaluate_move

# The spots are numbered from the left. A card is laid on the first of these that is free.
FILLING_ORDER = (4, 7, 3, 6, 2, 5, 9, 0, 8, 1)


class MesaSpot(NamedTuple):
    #: The spot's index in FILLING_ORDER, so the page can place a card before the server answers.
    order: int
    card: Card | None


def lay_out_mesa(view: SeatView) -> tuple[MesaSpot, ...]:
    """The spots from left to right. They depend only on the moves, so all viewers agree."""
    lying: dict[Card, int] = {}
    for move in view.history:
        if isinstance(move, Claim):
            left = [card for card in lying if card not in move.cards]
        elif move.targets:
            taken = evaluate_move(move, tuple(lying), None, 0, view.rules).takes
            left = [card for card in lying if card not in taken]
        else:
            # A position that was set up, as in a lesson, may lay one rank twice.
            left = [*(card for card in lying if card[0] != move.card[0]), move.card]
        lying = _assign_spots(left, lying)
    cards = {spot: card for card, spot in _assign_spots(list(view.mesa), lying).items()}
    return tuple(
        MesaSpot(FILLING_ORDER.index(spot), cards.get(spot)) for spot in sorted(FILLING_ORDER)
    )


def _assign_spots(cards: list[Card], before: dict[Card, int]) -> dict[Card, int]:
    kept = {before[card] for card in cards if card in before}
    free = (spot for spot in FILLING_ORDER if spot not in kept)
    return {card: before[card] if card in before else next(free) for card in cards}
