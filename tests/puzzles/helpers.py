from game.bots.solver import evaluate
from game.puzzles.catalogue import get_puzzles
from game.puzzles.lines import PuzzleTry, position_after

HTMX = {"HX-Request": "true"}


def find_puzzle(cards=3, face_up=True):
    return next(
        each
        for each in get_puzzles().values()
        if len(each.position.hands[0]) == cards and each.is_face_up == face_up
    )


def ranked_moves(tried):
    """The player's moves by the solver's values, the worst first."""
    values = evaluate(position_after(tried.puzzle, tried.plays))
    return [str(play.move) for play in sorted(values, key=values.get)]


def right_moves(puzzle):
    tried = PuzzleTry(puzzle)
    while not tried.is_over:
        yield (move := ranked_moves(tried)[-1])
        tried = tried.after(move)


def wrong_move(puzzle):
    return ranked_moves(PuzzleTry(puzzle))[0]


def post_move(client, puzzle, move, ply=0, headers=HTMX):
    data = {"move": move, "ply": ply}
    return client.post(f"/puzzles/{puzzle.id}/move/", data, headers=headers, follow=True)


def solve(client, puzzle, **options):
    moves = enumerate(right_moves(puzzle))
    return [post_move(client, puzzle, move, 2 * n, **options) for n, move in moves][-1]


def fail(client, puzzle, **options):
    return post_move(client, puzzle, wrong_move(puzzle), **options)


def next_puzzle(client, query=""):
    return get_puzzles()[client.get(f"/puzzles/{query}").url.split("/")[2]]
