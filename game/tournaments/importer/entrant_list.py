"""Turns the rows of a list into lineups, and reports what is wrong or doubtful in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from game.players.names import folded

from ..contact_details import remove_contact_details
from ..lineups import JOINER, MAX_PLAYER_NAME, MAX_TEAM_NAME, Lineup
from .columns import Column, ColumnChoices
from .lines import CHAT_STAMP, DOUBTFUL_JOINERS, parse_pair, split_players, strip_markup
from .rows import ListRow


@dataclass
class EntrantList:
    lineups: list[Lineup] = field(default_factory=list)
    #: These must be corrected before the list can be saved.
    errors: list[str] = field(default_factory=list)
    #: What was left out, and what deserves a second look.
    notes: list[str] = field(default_factory=list)
    #: False if the organiser must see how the list was read before it is saved.
    is_certain: bool = True

    def note_left_out(self, text: str) -> None:
        message = _("“%(text)s” was left out, since it names nobody.")
        self.notes.append(message % {"text": text[:MAX_TEAM_NAME]})


def read_entrants(
    rows: Sequence[ListRow],
    choices: ColumnChoices,
    pairs: bool,
    alone: bool = False,
    entered: Iterable[Lineup] = (),
) -> EntrantList:
    """In pairs, a single name is a pair's name. With `alone`, it is a person without a partner."""
    is_table = len(choices.columns) > 1
    found = EntrantList(is_certain=not (is_table or choices.has_header))
    if error := _check_columns(choices.columns, pairs):
        found.errors.append(error)
        return found
    rows = rows[choices.has_header :]
    lines_seen: dict[tuple[str, ...], int | None] = {each.comparison_key: None for each in entered}
    for row, cells in zip(rows, _clean_cells(rows, choices.columns, found), strict=True):
        lineup = _make_lineup(cells, choices.columns, pairs, alone)
        if not lineup.name or (not is_table and cells[0].endswith(":")):
            found.note_left_out(row.text)
            continue
        if lineup.joiner in DOUBTFUL_JOINERS:
            found.is_certain = False
            lineup = replace(lineup, joiner=JOINER)
        if error := _check_lineup(lineup, row, lines_seen):
            found.errors.append(error)
        lines_seen.setdefault(lineup.comparison_key, row.line)
        found.lineups.append(lineup)
    found.notes += _namesakes([*entered, *found.lineups]) if pairs else _pairs(found.lineups)
    return found


def _check_columns(columns: Sequence[Column], pairs: bool) -> str:
    players = columns.count(Column.PLAYER)
    if not players and not (pairs and Column.TEAM in columns):
        return _("Choose which column has the players’ names.")
    if not pairs and players > 1:
        return _("In singles, only one column can be the player.")
    if columns.count(Column.TEAM) > 1:
        return _("Only one column can be the pair’s name.")
    return ""


def _clean_cells(
    rows: Sequence[ListRow], columns: Sequence[Column], found: EntrantList
) -> list[tuple[str, ...]]:
    """Without markup or contact details. The cells of ignored columns become empty."""
    cleaned, had_contacts = [], False
    for index, column in enumerate(columns):
        cells = ["" if column == Column.IGNORE else row.cells[index] for row in rows]
        if any(map(CHAT_STAMP.match, cells)):
            found.is_certain = False
        cells = [CHAT_STAMP.sub("", cell) for cell in cells]
        # Before the markup, because "(099) 111 2233" begins like a numbered line.
        public = list(map(remove_contact_details, cells))
        had_contacts |= public != cells
        cleaned.append(strip_markup(public))
    if had_contacts:
        found.is_certain = False
        found.notes.append(_("Phone numbers, identity numbers and email addresses were left out."))
    return list(zip(*cleaned, strict=True))


def _make_lineup(
    cells: Sequence[str], columns: Sequence[Column], pairs: bool, alone: bool
) -> Lineup:
    names = _full_names(cells, columns)
    if not pairs:
        return Lineup(players=tuple(names))
    team = cells[columns.index(Column.TEAM)] if Column.TEAM in columns else ""
    players = tuple(filter(None, names))
    if len(players) != 1:
        return Lineup(team, players) if players or not team else parse_pair(team)
    lineup = parse_pair(players[0])
    if lineup.players:
        return replace(lineup, team=team or lineup.team)
    if alone and not team:
        return Lineup(players=players, alone=True)
    # In a table this is known to be a person, whose partner can take the free place later.
    return Lineup(team, (*players, "")) if len(columns) > 1 else lineup


def _full_names(cells: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """One for each player column. The surname columns are shared out among them, in order."""
    names, surnames = (
        [cell for cell, column in zip(cells, columns, strict=True) if column == wanted]
        for wanted in (Column.PLAYER, Column.SURNAME)
    )
    if names and len(surnames) % len(names) == 0:
        owners = [n * len(names) // len(surnames) for n in range(len(surnames))]
    else:
        # Each goes with the player column before it.
        indexes = [n for n, column in enumerate(columns) if column == Column.SURNAME]
        owners = [max(columns[:n].count(Column.PLAYER) - 1, 0) for n in indexes]
    for owner, surname in zip(owners, surnames, strict=True):
        if names:
            # Again, because the two cells may be two halves of one number.
            names[owner] = remove_contact_details(f"{names[owner]} {surname}".strip())
    return names


def _check_lineup(
    lineup: Lineup, row: ListRow, lines_seen: dict[tuple[str, ...], int | None]
) -> str:
    values = {"line": row.line, "name": lineup.name[:MAX_TEAM_NAME]}
    if len(lineup.players) > 2:
        message = _(
            "Line %(line)s, “%(text)s”, has more than two names. Write “Ana y Luis”, or "
            "“Los Tigres: Ana y Luis”."
        )
        return message % {"line": row.line, "text": row.text[:MAX_TEAM_NAME]}
    limits = [(lineup.team, MAX_TEAM_NAME), *((name, MAX_PLAYER_NAME) for name in lineup.players)]
    for name, limit in limits:
        if len(name) > limit:
            message = _("Line %(line)s, “%(name)s”: a name can have up to %(limit)s characters.")
            return message % (values | {"limit": limit})
    if lineup.comparison_key not in lines_seen:
        return ""
    if (first := lines_seen[lineup.comparison_key]) is None:
        return _("Line %(line)s: “%(name)s” has already entered.") % values
    message = _(
        "“%(name)s” is there twice, on lines %(first)s and %(line)s. Take one out, or add "
        "a surname."
    )
    return message % (values | {"first": first})


def _namesakes(lineups: Sequence[Lineup]) -> list[str]:
    distinct = {lineup.comparison_key: lineup for lineup in lineups}.values()
    names = [name for lineup in distinct for name in lineup.players if name]
    counts, spelling = Counter(map(folded, names)), {folded(n): n for n in reversed(names)}
    message = _("“%(name)s” is there more than once. That is fine if they are different people.")
    return [message % {"name": spelling[key]} for key, count in counts.items() if count > 1]


def _pairs(lineups: Sequence[Lineup]) -> list[str]:
    message = _("“%(text)s” looks like a pair, but this is singles.")
    split = ((lineup.name, split_players(lineup.name)) for lineup in lineups)
    return [message % {"text": name} for name, pair in split if pair and pair.joiner != ","]
