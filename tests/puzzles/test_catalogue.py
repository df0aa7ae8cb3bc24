"""The file of puzzles that ships with the site."""

from collections import Counter

import pytest
from django.core.management import call_command

from game.bots.puzzles import Theme, find_puzzle, is_greedy_wrong
from game.bots.solver import evaluate
from game.puzzles.catalogue import PATH, format_position, get_puzzles
from game.puzzles.scenes import PLAYER, build_state
from game.rules import seat_view

PUZZLES = list(get_puzzles().values())


def test_there_are_enough_of_every_theme_and_difficulty():
    assert len(PUZZLES) == len(PATH.read_text().splitlines()) >= 2000
    themes = Counter(each.theme for each in PUZZLES)
    assert min(themes[theme] for theme in Theme) >= 200
    bands = Counter(each.estimate // 200 * 200 for each in PUZZLES)
    assert min(bands[rating] for rating in range(800, 1800, 200)) >= 100


def test_the_greedy_move_is_wrong_in_at_least_half():
    def stored_values(puzzle):
        return {p: puzzle.first_moves[str(p.move)][0] for p in puzzle.position.legal_plays()}

    assert sum(is_greedy_wrong(stored_values(each)) for each in PUZZLES) >= len(PUZZLES) / 2


@pytest.mark.parametrize("every", [23, pytest.param(1, marks=pytest.mark.journey)])
def test_the_solver_agrees_with_each_value_reply_and_theme(every):
    for puzzle in PUZZLES[::every]:
        position = puzzle.position
        found = find_puzzle(seat_view(build_state(position), PLAYER))
        stored = {move: value for move, (value, _reply) in puzzle.first_moves.items()}
        assert {str(move): value for move, value in found.values.items()} == stored, puzzle.id
        assert found.theme == puzzle.theme, puzzle.id
        for play in position.legal_plays():
            replies = {str(p.move): value for p, value in evaluate(position.after(play)).items()}
            assert replies[puzzle.first_moves[str(play.move)][1]] == max(replies.values())


def test_the_command_makes_the_file_again(tmp_path):
    call_command("makepuzzles", deals=12, output=tmp_path / "puzzles.tsv")
    made = (tmp_path / "puzzles.tsv").read_text()
    assert made.count("\n") > 5 and PATH.read_text().startswith(made)


def test_an_id_depends_only_on_the_position():
    """Stored attempts and shared links rely on it."""
    first = PUZZLES[0]
    assert (first.id, format_position(first.position)) == ("9538d0670e", first.position_text)
