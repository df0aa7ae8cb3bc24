"""Chooses a bot's move. NumPy is imported only for the levels that need it."""

from importlib import import_module

from game.bots.heuristics import TRAITS, choose_heuristic_move
from game.rules import PRESETS, Claim, Move, SeatView, seat_view, start

TOP_LEVEL = 7
LEVEL_NUMBERS = range(1, TOP_LEVEL + 1)


def choose_move(view: SeatView, level: int) -> Move | Claim:
    """Returns a move or, by eye, a claim. The same view and level always give the same one."""
    if level not in LEVEL_NUMBERS:
        raise ValueError(f"The levels go from 1 to {TOP_LEVEL}, not to {level!r}.")
    if level in TRAITS:
        return choose_heuristic_move(view, TRAITS[level])

    from game.bots.search import expert_move

    from .vectorized.encoding import ImpossibleView

    try:
        return expert_move(view, searches=level == TOP_LEVEL)
    except ImpossibleView:
        # Levels 6 and 7 need the hand's history, which an invented position does not have.
        return choose_heuristic_move(view, TRAITS[max(TRAITS)])


def warm_up() -> None:
    """Loads NumPy and the weights before the first move, and limits NumPy to one thread."""
    from threadpoolctl import threadpool_limits

    import_module("numpy")
    threadpool_limits(1)
    for seats in (2, 4):
        state, _ = start(PRESETS["clasico"], seats, seats - 1, "0" * 64)
        choose_move(seat_view(state, 0), TOP_LEVEL)
