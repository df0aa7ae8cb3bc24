"""A seat's view and a level in, a move out. NumPy is loaded only when a level needs it."""

from importlib import import_module

from game.bots.heuristics import HABITS, habitual_move
from game.bots.knowledge import wins_chica
from game.rules import PRESETS, Move, SeatView, seat_view, start

TOP_LEVEL = 7
LEVEL_NUMBERS = range(1, TOP_LEVEL + 1)


def choose_move(view: SeatView, level: int) -> Move:
    """The same view and level always give the same move."""
    if level not in LEVEL_NUMBERS:
        raise ValueError(f"The levels go from 1 to {TOP_LEVEL}, not to {level!r}.")
    if level in HABITS:
        return habitual_move(view, HABITS[level])

    from game.bots.fast.situation import ImpossibleView, Situation
    from game.bots.search import instinctive_move, searched_move

    plays = sorted(view.legal_plays(), key=lambda play: str(play.move))
    for play in plays:
        if len(plays) == 1 or wins_chica(view, play):
            return play.move
    try:
        situation = Situation(view)
    except ImpossibleView:
        # A position that was set up, not played, has no history to reason from.
        return habitual_move(view, HABITS[max(HABITS)])
    return searched_move(situation) if level == TOP_LEVEL else instinctive_move(situation)


def warm_up() -> None:
    """Load all that thinking needs, and keep this process's arithmetic to one core."""
    from threadpoolctl import threadpool_limits

    import_module("numpy")
    threadpool_limits(1)
    for seats in (2, 4):
        state, _ = start(PRESETS["clasico"], seats, seats - 1, "0" * 64)
        choose_move(seat_view(state, 0), TOP_LEVEL)
