"""Par: the top bot plays the player's cards. This runs in a process pool, without Django."""

from dataclasses import replace

from game.bots.choose import TOP_LEVEL, choose_move
from game.rules import Record, State, play, replay, seat_view

from .seeds import PLAYER_SEAT


def play_on(record: Record, opponent: int, plies: int) -> tuple[Record, State]:
    """Plays that many more moves, or to the end. Each bot sees only its own seat's view."""
    *_, (state, _events) = replay(record)
    moves = list(record.moves)
    while state.winner is None and len(moves) < len(record.moves) + plies:
        level = TOP_LEVEL if state.turn == PLAYER_SEAT else opponent
        move = choose_move(seat_view(state, state.turn), level)
        moves.append(str(move))
        state, _events = play(state, move)
    return replace(record, moves=tuple(moves)), state
