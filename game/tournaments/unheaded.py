"""What is left to guess in a list with no header: its title, and which columns are the players."""

import re
from collections.abc import Sequence
from enum import StrEnum

from game.players.names import folded

_TITLE = re.compile(
    r"\W*(torneo|campeonato|copa|lista de|inscrit[oa]s|inscripciones)\b"
    r"|.*\b(tournament|championship|cup)\b"
)
_TEAM = re.compile(r"(los|las|the|equipo|team|pareja) ")


class Layout(StrEnum):
    """Of three cells, the one at an end that is no player: a pair's name, or of no use here."""

    SKIP_LAST = "skip_last"
    NAME_LAST = "name_last"
    NAME_FIRST = "name_first"
    SKIP_FIRST = "skip_first"

    def arrange(self, cells: Sequence[str]) -> tuple[Sequence[str], str]:
        """The cells that count, with a pair's name first, and the one that is left out."""
        first, middle, last = cells
        return {
            Layout.SKIP_LAST: ((first, middle), last),
            Layout.NAME_LAST: ((last, first, middle), ""),
            Layout.NAME_FIRST: (cells, ""),
            Layout.SKIP_FIRST: ((middle, last), first),
        }[self]


def sounds_like_a_title(text: str) -> bool:
    return bool(_TITLE.match(folded(text)))


def sounds_like_a_team(text: str) -> bool:
    return bool(_TEAM.match(folded(text)))


def spare_columns(columns: Sequence[Sequence[str]]) -> list[int]:
    """Of more than three, those that are plainly no names. None, unless two or three remain."""
    if len(columns) <= 3:
        return []
    spare = [index for index, column in enumerate(columns) if _repeats(column)]
    if len(columns) - len(spare) > 3 and 0 not in spare and _counts(columns[0]):
        spare.insert(0, 0)
    return spare if len(columns) - len(spare) in (2, 3) else []


def layout_of(rows: Sequence[Sequence[str]]) -> Layout | None:
    """None unless exactly one end gives itself away."""
    first = _judge([cells[0] for cells in rows], Layout.NAME_FIRST, Layout.SKIP_FIRST)
    last = _judge([cells[-1] for cells in rows], Layout.NAME_LAST, Layout.SKIP_LAST)
    return None if first and last else first or last


def _judge(column: Sequence[str], as_names: Layout, as_useless: Layout) -> Layout | None:
    if _repeats(column):
        return as_useless
    names = list(filter(None, column))
    return as_names if 2 * sum(map(sounds_like_a_team, names)) > len(names) else None


def _repeats(column: Sequence[str]) -> bool:
    """A department or a "paid" comes again and again, as no name does."""
    texts = [folded(cell) for cell in column if cell]
    return len(texts) > 3 and 2 * len(set(texts)) <= len(texts)


def _counts(column: Sequence[str]) -> bool:
    """As "Nº 1", "Nº 2" do."""
    stems = {cell.rstrip("0123456789") for cell in column}
    return len(column) > 1 and len(stems) == 1 and stems.isdisjoint(column)
