"""Level 4 plays the daily deal, so its moves are frozen: never update these fingerprints."""

from hashlib import sha256

import pytest

from game.bots.choose import choose_move
from game.rules import PRESETS, play, seat_view, start


def fingerprint_of_play(preset, seats, matches):
    moves = []
    for number in range(matches):
        state, _ = start(PRESETS[preset], seats, number % seats, f"{number:064x}")
        while state.winner is None:
            moves.append(choose_move(seat_view(state, state.turn), 4))
            state, _ = play(state, moves[-1])
    return sha256(" ".join(map(str, moves)).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("preset", "seats", "matches", "expected"),
    [
        ("clasico", 2, 12, "73f2c8ac75dca218"),
        ("clasico", 4, 3, "0d6b70774a2f4659"),
        ("sencillo", 2, 2, "04b0639a0603308c"),
        ("quito", 2, 1, "86082a21921afb5f"),
    ],
)
def test_level_4_plays_as_it_always_has(preset, seats, matches, expected):
    assert fingerprint_of_play(preset, seats, matches) == expected
