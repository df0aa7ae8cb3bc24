"""Reads a list of entrants as it is pasted from a chat or a spreadsheet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from django.utils.translation import gettext as _

from game.players.names import folded

from .lineups import MAX_PLAYER_NAME, MAX_TEAM_NAME, Lineup
from .pair_lines import Unclear, pair_in, split_pair
from .pasted import HEADER_WITHIN, Row, rows_of
from .unheaded import Layout, layout_of, sounds_like_a_team, sounds_like_a_title, spare_columns

MOST_LINES = 600
LONGEST_LINE = 400


@dataclass(slots=True)
class Reading:
    lineups: list[Lineup] = field(default_factory=list)
    #: Headings, which are left out.
    skipped: list[str] = field(default_factory=list)
    #: What must be mended, and what is only worth a look.
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: If lines have three cells: what the first such would be in each layout, and the one in use.
    layouts: dict[Layout, Lineup] = field(default_factory=dict)
    layout: Layout | None = None

    @property
    def remarks(self) -> list[str]:
        heading = _("“%(text)s” was left out, since it names nobody.")
        return [*(heading % {"text": text[:MAX_TEAM_NAME]} for text in self.skipped), *self.notes]


def read_list(
    text: str,
    pairs: bool,
    alone: bool = False,
    taken: Iterable[Lineup] = (),
    layout: Layout | None = None,
) -> Reading:
    """In pairs, a line with one name is a team's, unless such people are `alone`."""
    lines = [line[:LONGEST_LINE] for line in text.splitlines()]
    if (count := sum(bool(line.strip()) for line in lines)) > MOST_LINES:
        return Reading(problems=[_("That list is too long: it has %s lines.") % count])
    rows = rows_of("\n".join(lines), by_comma=pairs)
    reading = Reading(skipped=[row.text for row in rows if not row.cells])
    rows = _untitled([row for row in rows if row.cells], pairs and not alone, reading)
    if pairs:
        rows = _laid_out(_narrowed(rows, reading), layout, reading)
    numbered: list[tuple[int | None, Lineup]] = [(None, lineup) for lineup in taken]
    for row in rows:
        try:
            lineup = _entry(row, pairs, alone)
        except Unclear:
            message = _(
                "Line %(line)s, “%(text)s”, has more than two names. Write “Ana y Luis”, or "
                "“Los Tigres: Ana y Luis”."
            )
            reading.problems.append(message % {"line": row.line, "text": row.text[:MAX_TEAM_NAME]})
            continue
        reading.problems += _faults(lineup, row.line, numbered)
        reading.lineups.append(lineup)
        numbered.append((row.line, lineup))
    if pairs:
        reading.notes += _headings(reading.lineups) + _namesakes([e for _n, e in numbered])
    else:
        message = _("“%(text)s” looks like a pair, but this is singles.")
        names = (lineup.name for lineup in reading.lineups)
        reading.notes += [message % {"text": name} for name in names if split_pair(name).players]
    return reading


def _untitled(rows: list[Row], needs_two: bool, reading: Reading) -> list[Row]:
    """Without the first lines, if they sound like a title or stand alone over a sheet's columns."""

    def may_be_one(row: Row) -> bool:
        is_pair = split_pair(row.text).players and split_pair(row.text).joiner not in "-–—"
        return len(row.cells) == 1 and not (
            row.has_header or is_pair or sounds_like_a_team(row.text)
        )

    count = len(list(takewhile(may_be_one, rows[:HEADER_WITHIN])))
    if not (needs_two and rows[count + 1 :] and all(len(row.cells) > 1 for row in rows[count:])):
        count = len(list(takewhile(lambda row: sounds_like_a_title(row.text), rows[:count])))
        if not rows[count:] or any(sounds_like_a_title(row.text) for row in rows[count:]):
            return rows
    message = _("“%(text)s” is taken for a title, and left out. If it plays, move it further down.")
    reading.notes += [message % {"text": row.cells[0][:MAX_TEAM_NAME]} for row in rows[:count]]
    return rows[count:]


def _narrowed(rows: list[Row], reading: Reading) -> list[Row]:
    """A sheet's rows without the columns that name nobody. Other lines have no empty cells."""
    unheaded = [row for row in rows if not row.has_header and len(row.cells) > 1]
    width = max((len(row.columns) for row in unheaded), default=0)
    sheet = {row.line: row.columns for row in unheaded if len(row.columns) == width}
    columns = [column for column in zip(*sheet.values(), strict=True) if any(column)]
    spare = spare_columns(columns)
    reading.notes += [_left_out(next(filter(None, columns[index]))) for index in spare]
    columns = [column for index, column in enumerate(columns) if index not in spare]
    narrow = dict(zip(sheet, zip(*columns, strict=True), strict=True))
    if not (spare or any(map(all, narrow.values()))) or len(columns) > 3:
        narrow = {}
    return [
        row if row.has_header else row._replace(columns=narrow.get(row.line, row.cells))
        for row in rows
    ]


def _left_out(text: str) -> str:
    return _("The column with “%(text)s” is left out.") % {"text": text[:MAX_TEAM_NAME]}


def _laid_out(rows: list[Row], chosen: Layout | None, reading: Reading) -> list[Row]:
    """With no cell but a pair's name and its players. What could be read either way is asked."""
    wide = [row for row in rows if _is_wide(row)]
    if wide:
        reading.layout = chosen or layout_of([row.columns for row in wide])
        fullest = max(wide, key=lambda row: len(row.cells))
        for layout in Layout:
            with suppress(Unclear):
                reading.layouts[layout] = pair_in(layout.arrange(fullest.columns)[0], listed=False)
        if reading.layout is None:
            message = _("Line %(line)s has three cells. Choose how such lines are read.")
            reading.problems.append(message % {"line": fullest.line})
    kept, left_out = [], []
    for row in rows:
        cells, extra = row.columns, ""
        if _is_wide(row):
            cells, extra = reading.layout.arrange(cells) if reading.layout else ((), "")
        elif len(cells) == 2 and row.guessed != "," and _pair_comes_first(*cells):
            cells, extra = (
                (cells[::-1], "") if sounds_like_a_team(cells[1]) else (cells[:1], cells[1])
            )
        kept += [row._replace(columns=cells)] if any(cells) else []
        left_out += [extra] if extra else []
    reading.notes += map(_left_out, left_out[:1])
    return kept


def _is_wide(row: Row) -> bool:
    if row.has_header or len(row.columns) != 3 or len(row.cells) < 2:
        return False
    return not (row.guessed == "," and split_pair(row.cells[-1]).players)


def _pair_comes_first(first: str, second: str) -> bool:
    return bool(split_pair(first).players) and not split_pair(second).players


def _entry(row: Row, pairs: bool, alone: bool) -> Lineup:
    if not pairs:
        return Lineup(players=(" ".join(row.cells),))
    lineup = pair_in(row.columns, listed=row.guessed == ",")
    return Lineup(players=(lineup.team,), alone=True) if alone and not lineup.players else lineup


def _headings(lineups: Sequence[Lineup]) -> list[str]:
    """First lines without players, in a list where most have them."""
    if 2 * sum(bool(lineup.players) for lineup in lineups) < len(lineups):
        return []
    message = _("“%(text)s” is taken for a pair’s name. If it is a heading, take it out.")
    leading = takewhile(lambda lineup: not lineup.players, lineups)
    return [message % {"text": lineup.name[:MAX_TEAM_NAME]} for lineup in leading]


def _faults(lineup: Lineup, number: int, earlier: Sequence[tuple[int | None, Lineup]]) -> list[str]:
    where = {"line": number, "name": lineup.name[:MAX_TEAM_NAME]}
    limits = [(lineup.team, MAX_TEAM_NAME), *((name, MAX_PLAYER_NAME) for name in lineup.players)]
    for name, limit in limits:
        if len(name) > limit:
            message = _("Line %(line)s, “%(name)s”: a name can have up to %(limit)s characters.")
            return [message % (where | {"limit": limit})]
    for first, other in earlier:
        if other.comparison_key == lineup.comparison_key:
            if first is None:
                return [_("Line %(line)s: “%(name)s” has already entered.") % where]
            message = _(
                "“%(name)s” is there twice, on lines %(first)s and %(line)s. Take one out, or add "
                "a surname."
            )
            return [message % (where | {"first": first})]
    return []


def _namesakes(lineups: Sequence[Lineup]) -> list[str]:
    seen: dict[str, list[str]] = {}
    for lineup in {lineup.comparison_key: lineup for lineup in lineups}.values():
        for name in filter(None, lineup.players):
            seen.setdefault(folded(name), []).append(name)
    message = _("“%(name)s” is there more than once. That is fine if they are different people.")
    return [message % {"name": names[0]} for names in seen.values() if len(names) > 1]
