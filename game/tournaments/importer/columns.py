"""What each column of a list means. These are only guesses, which the organiser confirms."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.players.names import folded

from ..contact_details import remove_contact_details
from .lines import split_players
from .rows import ListRow

MAX_TITLE_ROWS = 5


class Column(StrEnum):
    TEAM = "team"
    PLAYER = "player"
    SURNAME = "surname"
    IGNORE = "ignore"


class ColumnChoices(NamedTuple):
    has_header: bool
    columns: tuple[Column, ...]


# The first pattern that matches a heading wins, so "Teléfono del capitán" is ignored.
_HEADINGS = [
    (
        Column.IGNORE,
        r"telefono|celular|whatsapp|phone|correo|e?mail|cedula|marca temporal|timestamp|fecha|date",
    ),
    (Column.PLAYER, r"nombres? y apellidos?|apellidos? y nombres?"),
    (Column.SURNAME, r"apellido|surname|last name|family name"),
    (
        Column.PLAYER,
        r"jugador(a|e)?|integrante|participante|companer[oa]|capitana?|inscrit[oa]"
        r"|player|partner|captain|member|entrant",
    ),
    (Column.TEAM, r"equipo|pareja|team|pair"),
    (Column.PLAYER, r"nombre|name"),
]
_SMALL_WORDS = ("de", "del", "la", "las", "los", "y", "of", "the")
_TITLE = re.compile(r"\W*(torneo|campeonato|copa|lista|inscripciones)\b|.*\b(tournament|cup)\b")
_TEAM_NAME = re.compile(r"(los|las|the|equipo|team) ")


def count_title_rows(rows: Sequence[ListRow]) -> int:
    """How many rows of a table stand above its header, each with a single cell."""
    for index, row in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        if sum(map(bool, row.cells)) > 1:
            return index if _is_header(rows[index:]) else 0
    return 0


def guess_columns(rows: Sequence[ListRow], pairs: bool) -> ColumnChoices:
    has_header = _is_header(rows)
    if len(rows[0].cells) == 1:
        return ColumnChoices(has_header, (Column.PLAYER,))
    body = list(zip(*(row.cells for row in rows[has_header:] or rows), strict=True))
    named = [_heading_type(cell) if has_header else None for cell in rows[0].cells]
    unknown = [n for n, cells in enumerate(body) if named[n] is None and _has_names(cells)]
    if pairs and named.count(Column.PLAYER) == 1 and Column.TEAM in named:
        # Beside a single player, "Pareja" means that player's partner.
        index, player = named.index(Column.TEAM), named.index(Column.PLAYER)
        if index > player and "pareja" in folded(rows[0].cells[index]):
            named[index] = Column.TEAM if _has_pairs(body[player]) else Column.PLAYER
    if Column.PLAYER not in named:
        guessed = _guess_from_cells({n: body[n] for n in unknown}, pairs, Column.TEAM in named)
        named = [guessed.get(n, column) for n, column in enumerate(named)]
    if not pairs:
        named = [None if column == Column.TEAM else column for column in named]
    return ColumnChoices(has_header, tuple(column or Column.IGNORE for column in named))


def _guess_from_cells(
    columns: dict[int, Sequence[str]], pairs: bool, has_team: bool
) -> dict[int, Column]:
    if not pairs:
        return dict(zip(columns, (Column.PLAYER, Column.SURNAME), strict=False))
    teams = [
        n for n, cells in columns.items() if _most([_TEAM_NAME.match(folded(c)) for c in cells])
    ]
    if not teams and not has_team and len(columns) == 3:
        teams = list(columns)
    others = [n for n in columns if n not in teams[:1]]
    players = [n for n in others if _has_pairs(columns[n])][:1] or others[:2]
    return dict.fromkeys(teams[:1], Column.TEAM) | dict.fromkeys(players, Column.PLAYER)


def _is_header(rows: Sequence[ListRow]) -> bool:
    first = rows[0].cells
    if len(rows) == 1:
        return sum(_heading_type(cell) is not None for cell in first) > 1
    is_heading = _is_list_heading if len(first) == 1 else _heading_type
    # Not if the next row looks the same, as "Pareja 2" does below "Pareja 1".
    cells = zip(first, rows[1].cells, strict=True)
    return any(is_heading(cell) and not is_heading(below) for cell, below in cells)


def _is_list_heading(line: str) -> bool:
    """Stricter than for a table, because "Equipo Azul" may well be the first entrant."""
    if line.endswith(":"):
        # Such a line is left out anywhere in a list, without a question.
        return False
    words = folded(line).split()
    is_column_name = all(word in _SMALL_WORDS or _heading_type(word) for word in words)
    return is_column_name or bool(_TITLE.match(folded(line)))


def _heading_type(cell: str) -> Column | None:
    text = folded(cell).replace("_", " ")
    if remove_contact_details(cell) != cell:
        return None
    return next(
        (type for type, words in _HEADINGS if re.search(rf"\b({words})s?\d?\b", text)), None
    )


def _has_names(cells: Sequence[str]) -> bool:
    """Not numbers, times or contact details, nor one word again and again, such as "paid"."""
    texts = [folded(cell) for cell in cells if cell]
    repeats = len(texts) > 3 and 2 * len(set(texts)) <= len(texts)
    words = [re.search(r"[^\W\d_]{3}", remove_contact_details(text)) for text in texts]
    return _most(words) and not repeats


def _has_pairs(cells: Sequence[str]) -> bool:
    return _most([split_players(cell) for cell in cells])


def _most(values: Sequence[object]) -> bool:
    return 2 * sum(map(bool, values)) > len(values)
