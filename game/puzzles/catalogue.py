"""The puzzles that ship with the site, in a text file that `makepuzzles` writes.

A line has these fields, separated by tabs: the position, the theme, the estimated rating, and for
each legal move its value and the rival's best reply. With those stored, a request never searches a
position of more than four cards each.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from game.bots.puzzles import Theme
from game.bots.solver import OpenPosition

PATH = Path(__file__).with_name("puzzles.tsv")
#: A puzzle whose estimated rating is under this shows the rival's hand.
FACE_UP_UNDER = 1200


@dataclass(frozen=True)
class StoredPuzzle:
    """The text fields are parsed on first use, so that loading the file is quick."""

    position_text: str
    theme: Theme
    estimate: int
    moves_text: str

    @cached_property
    def id(self) -> str:
        """It depends only on the position, so that stored attempts survive a new file."""
        return sha256(self.position_text.encode()).hexdigest()[:10]

    @property
    def is_face_up(self) -> bool:
        return self.estimate < FACE_UP_UNDER

    @cached_property
    def position(self) -> OpenPosition:
        hand, rival, mesa, last, numbers = (
            tuple(part.split()) for part in self.position_text.split("|")
        )
        score, rival_score, pile, rival_pile = map(int, numbers)
        scores, piles = (score, rival_score), (pile, rival_pile)
        return OpenPosition((hand, rival), mesa, last[0] if last else None, scores, piles)

    @cached_property
    def first_moves(self) -> dict[str, tuple[int, str]]:
        """Each legal move's value, and the best reply to it."""
        fields = (each.split(",") for each in self.moves_text.split())
        return {move: (int(value), reply) for move, value, reply in fields}

    def to_line(self) -> str:
        return f"{self.position_text}\t{self.theme}\t{self.estimate}\t{self.moves_text}"


def format_position(position: OpenPosition) -> str:
    numbers = map(str, (*position.scores, *position.piles))
    parts = (*position.hands, position.mesa, [position.last or ""], numbers)
    return "|".join(" ".join(part) for part in parts)


@cache
def get_puzzles() -> dict[str, StoredPuzzle]:
    """By id, in the file's order."""
    rows = (line.split("\t") for line in PATH.read_text(encoding="ascii").splitlines())
    puzzles = (StoredPuzzle(text, Theme(theme), int(n), moves) for text, theme, n, moves in rows)
    return {puzzle.id: puzzle for puzzle in puzzles}
