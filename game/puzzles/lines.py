"""The lines of play of a puzzle: what a player has tried, its refutation and the solution."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce

from game.bots.puzzles import tempting_mistake
from game.bots.solver import RULES, OpenPosition, best_line, evaluate
from game.rules import Play, Position

from .catalogue import StoredPuzzle

#: Plays from a puzzle's start. The player's are at the even indexes.
Line = tuple[Play, ...]

# Stepping through a line asks for the same few searches again and again.
_evaluate = lru_cache(1024)(evaluate)
_best_line = lru_cache(1024)(best_line)


def position_after(puzzle: StoredPuzzle, line: Line) -> OpenPosition:
    return reduce(OpenPosition.after, line, puzzle.position)


def _extend(puzzle: StoredPuzzle, line: Line, move: str) -> Line:
    """Raises RulesError if the move is illegal."""
    now = position_after(puzzle, line)
    return (*line, Position(now.hands[0], now.mesa, now.last, now.scores[0], RULES).validate(move))


def _values(puzzle: StoredPuzzle, line: Line) -> Mapping[Play, int]:
    if line:
        return _evaluate(position_after(puzzle, line))
    return {play: puzzle.first_moves[str(play.move)][0] for play in puzzle.position.legal_plays()}


def _play_out(puzzle: StoredPuzzle, line: Line) -> Line:
    """Continues a line of at least one play to its end, with the best play by both sides."""
    if len(line) == 1:
        line = _extend(puzzle, line, puzzle.first_moves[str(line[0].move)][1])
    return (*line[:-1], *_best_line(position_after(puzzle, line[:-1]), line[-1]))


@dataclass(frozen=True, slots=True)
class PuzzleTry:
    """One go at a puzzle. It is over at a mistake, at the end of the line, or on giving up."""

    puzzle: StoredPuzzle
    plays: Line = ()
    is_over: bool = False

    @classmethod
    def from_moves(cls, puzzle: StoredPuzzle, moves: str, is_over: bool) -> "PuzzleTry":
        line: Line = ()
        for move in moves.split():
            line = _extend(puzzle, line, move)
        return cls(puzzle, line, is_over)

    @property
    def moves(self) -> str:
        return " ".join(str(play.move) for play in self.plays)

    def after(self, move: str) -> "PuzzleTry":
        """Adds the player's move and, if it is right, the reply. Raises RulesError if illegal."""
        tried = PuzzleTry(self.puzzle, _extend(self.puzzle, self.plays, move), True)
        if tried.has_mistake:
            return tried
        line = _play_out(self.puzzle, tried.plays)[: len(tried.plays) + 1]
        return PuzzleTry(self.puzzle, line, position_after(self.puzzle, line).is_over)

    @property
    def has_mistake(self) -> bool:
        """Whether the last play is the player's, and another had a higher value."""
        if len(self.plays) % 2 == 0:
            return False
        values = _values(self.puzzle, self.plays[:-1])
        return values[self.plays[-1]] < max(values.values())

    @property
    def is_solved(self) -> bool:
        return not self.has_mistake and position_after(self.puzzle, self.plays).is_over

    @property
    def right_plays(self) -> Line:
        return self.plays[:-1] if self.has_mistake else self.plays

    @property
    def solution(self) -> Line:
        """It keeps the player's own moves for as long as they were right."""
        if self.is_solved:
            return self.plays
        values = _values(self.puzzle, self.right_plays)
        best = max(values, key=lambda play: (values[play], play.points, len(play.takes)))
        return _play_out(self.puzzle, (*self.right_plays, best))

    @property
    def fork(self) -> int:
        """The index of the play to explain: where the player went wrong or gave up, or else 0."""
        values = {} if self.is_solved else _values(self.puzzle, self.right_plays)
        return len(self.right_plays) if len(set(values.values())) > 1 else 0

    @property
    def refutation(self) -> Line:
        """The player's mistake played out or, if they made none, the most tempting one."""
        if self.has_mistake:
            return _play_out(self.puzzle, self.plays)
        line = self.plays[: self.fork]
        return _play_out(self.puzzle, (*line, tempting_mistake(_values(self.puzzle, line))))
