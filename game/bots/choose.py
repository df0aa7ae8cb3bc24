"""A seat's view and a level in, a move out. NumPy is loaded only when a level needs it."""

from importlib import import_module

from game.bots.heuristics import TRAITS, choose_heuristic_move
from game.rules import PRESETS, Claim, Move, SeatView, seat_view, start

TOP_LEVEL = 7
LEVEL_NUMBERS = range(1, TOP_LEVEL + 1)


def choose_move(view: SeatView, level: int) -> Move | Claim:
    """The same view and level always give the same move. Only by eye can it be a claim."""
    if level not in LEVEL_NUMBERS:
        raise ValueError(f"The levels go from 1 to {TOP_LEVEL}, not to {level!r}.")
    if level in TRAITS:
        return choose_heuristic_move(view, TRAITS[level])

    from game.bots.fast.steps import ImpossibleView
    from game.bots.search import expert_move

    try:
        return expert_move(view, searches=level == TOP_LEVEL)
    except ImpossibleView:
        # A position that was set up, not played, has no history to reason from.
        return choose_heuristic_move(view, TRAITS[max(TRAITS)])


def warm_up() -> None:
    """Load all that thinking needs, and keep this process's arithmetic to one core."""
    from threadpoolctl import threadpool_limits

    import_module("numpy")
    threadpool_limits(1)
    for seats in (2, 4):
        state, _ = start(PRESETS["clasico"], seats, seats - 1, "0" * 64)
        choose_move(seat_view(state, 0), TOP_LEVEL)
