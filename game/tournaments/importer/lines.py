"""Reads one line of a plain list, such as "1. Los Tigres: Ana y Luis"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..lineups import Lineup

CHAT_STAMP = re.compile(
    r"^(\[[\d\s/.,:apm-]{8,30}\]|\d+/\d+/\d+,? [\d\s.:apm]{4,15} -) [^:]+: ", re.I
)
#: These may also stand between a name and a note, as in "Ana Paz - Ventas".
DOUBTFUL_JOINERS = ("-", "–", "—", ",", ";", "|")

_BULLET = re.compile(r"^([•·▪◦●○■►▶➡→✅✔☑🔹🔸👉]\ufe0f?\s*|[-–—*+>]+\s+|[-–—](?=[^\W\d]))")
_NUMBERING = re.compile(
    r"^(\(?\d{1,3}\s?[.):°º–-]+(?!\d)|#\d{1,3}\b[.:]?|(\d\ufe0f?\u20e3|🔟)+)\s*"
)
_BARE_NUMBER = re.compile(r"^\d{1,3} +(?=\S)")
_JOINERS = [
    re.compile(r"(?<=[^\s<]) ?(/) ?"),
    re.compile(r" ([&+]) "),
    re.compile(r" ((?i:y|and|con)|e(?= [IÍHiíh])) "),
    re.compile(r" ([-–—]) "),
    re.compile(r" ?([,;|]) ?"),
]
_TEAM_AND_PLAYERS = re.compile(r"(.+?)(?:: | [-–—] )(.+)|(.+?) \((.+)\)")


def strip_markup(lines: Sequence[str]) -> list[str]:
    """Removes a chat's time stamps and bold marks, bullets, and the list's numbering."""
    stripped = []
    for line in lines:
        line = _BULLET.sub("", _NUMBERING.sub("", _BULLET.sub("", CHAT_STAMP.sub("", line))))
        stripped.append(re.sub(r"^([*_])(.+)\1$", r"\2", line).strip())
    # "6 de Diciembre" is a name, unless most lines begin with a number and they count from 1.
    numbers = [int(found[0]) for line in stripped if (found := _BARE_NUMBER.match(line))]
    if 2 * len(numbers) > len(lines) and numbers[:2] == [1, 2]:
        return [_BARE_NUMBER.sub("", line) for line in stripped]
    return stripped


def split_players(text: str) -> Lineup | None:
    """None if the text is a single name. The lineup may have more than two players."""
    for joiner in _JOINERS:
        parts = joiner.split(text)
        if len(parts) > 1 and all(re.search(r"\w", name) for name in parts[::2]):
            names = parts[::2]
            # "Ana, Luis y Pepe" is three people, but "Mora, Ana y Paz, Luis" is two.
            if not all("," in name for name in names):
                names = [each.strip() for name in names for each in name.split(",") if each.strip()]
            return Lineup(players=tuple(names), joiner=parts[1].lower())
    return None


def parse_pair(text: str) -> Lineup:
    """A single name is taken as the pair's name."""
    if found := _TEAM_AND_PLAYERS.fullmatch(text):
        team, rest = filter(None, found.groups())
        if lineup := split_players(rest):
            return replace(lineup, team=team)
    return split_players(text) or Lineup(team=text)
