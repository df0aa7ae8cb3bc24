"""Picks a balanced set of puzzles from self-play, and estimates how hard each one is."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from game.bots.puzzles import Puzzle, Theme, find_puzzle, is_greedy_wrong, last_deals
from game.bots.solver import OpenPosition, best_line, evaluate, reveal
from game.rules import HAND_SIZE, Play, SeatView
from game.rules.scoring import LIMPIA_STOPS_AT

from .catalogue import FACE_UP_UNDER, StoredPuzzle, format_position

#: The most puzzles of a theme in which the greedy move is wrong. Only sacrifices reach it.
MOST_AGAINST_GREED = 620
#: The most in which it is right. A caída is only avoided by laying a card, which is never greedy.
MOST_OTHERS = dict.fromkeys(Theme, 200) | {Theme.AVOID_CAIDA: 260, Theme.SACRIFICE: 0}
#: Five cards each take longest to solve, so only one deal in this many is searched from its start.
FULL_SEARCH_EVERY = 3


def generate_set(seed: str, deals: int) -> Iterator[StoredPuzzle]:
    """Yields at most one puzzle from each of that many last deals."""
    made: Counter[tuple[Theme, bool]] = Counter()

    def kind(puzzle: Puzzle) -> tuple[Theme, bool]:
        return puzzle.theme, puzzle.greedy_is_wrong

    def has_room(puzzle: Puzzle) -> bool:
        most = MOST_AGAINST_GREED if puzzle.greedy_is_wrong else MOST_OTHERS[puzzle.theme]
        return made[kind(puzzle)] < most

    for number, views in enumerate(islice(last_deals(seed), deals)):
        if number % FULL_SEARCH_EVERY:
            views = [view for view in views if len(view.hand) < HAND_SIZE]
        found = list(filter(None, map(find_puzzle, views)))
        # Few last deals are played at 38, so each position is also tried with that score.
        at_38 = filter(None, (find_puzzle(_at_38(view)) for view in views))
        found += (puzzle for puzzle in at_38 if puzzle.theme == Theme.WIN_AT_38)
        for puzzle in sorted(filter(has_room, found), key=lambda each: made[kind(each)]):
            if stored := _to_stored(puzzle):
                made[kind(puzzle)] += 1
                yield stored
                break


def _at_38(view: SeatView) -> SeatView:
    rival = view.scores[1 - view.side]
    scores = (rival, LIMPIA_STOPS_AT) if view.side else (LIMPIA_STOPS_AT, rival)
    return replace(view, scores=scores)


def _to_stored(puzzle: Puzzle) -> StoredPuzzle | None:
    """None unless it has one idea: after the first move, the greedy move is always right."""
    position = reveal(puzzle.view)
    plays = {play.move: play for play in position.legal_plays()}
    later = list(_later_choices(position, best_line(position, plays[puzzle.best[0]])))
    if any(map(is_greedy_wrong, later)):
        return None
    moves = " ".join(
        f"{move},{puzzle.values[move]},{best_line(position, play)[1].move}"
        for move, play in plays.items()
    )
    return StoredPuzzle(format_position(position), puzzle.theme, _estimate(puzzle, later), moves)


def _later_choices(position: OpenPosition, line: list[Play]) -> Iterator[dict[Play, int]]:
    for index, play in enumerate(line):
        if index and index % 2 == 0:
            yield evaluate(position)
        position = position.after(play)


def _estimate(puzzle: Puzzle, later: list[dict[Play, int]]) -> int:
    """A first rating, from how far one must look ahead and how many ways there are to go wrong."""
    mistakes = len({(move.card[0], move.targets) for move in puzzle.values}) - 1
    later_mistakes = sum(value < max(each.values()) for each in later for value in each.values())
    rating = 750 + 160 * (len(puzzle.view.hand) - 2) + 40 * mistakes + 40 * later_mistakes
    rating += 220 * puzzle.greedy_is_wrong
    # Working out the rival's hand is one more step.
    return rating if rating < FACE_UP_UNDER else rating + 50
