"""The names of an entrant."""

from dataclasses import dataclass
from functools import cached_property

from game.players.names import folded

MAX_PLAYER_NAME = 40
MAX_TEAM_NAME = 60
JOINER = "y"


@dataclass(frozen=True)
class Lineup:
    """A pair's name, its players' names, or both. `alone` means that a partner will be drawn."""

    team: str = ""
    players: tuple[str, ...] = ()
    #: The word or sign between the two players' names, as it was typed.
    joiner: str = JOINER
    alone: bool = False

    @property
    def players_text(self) -> str:
        return f" {self.joiner} ".join(filter(None, self.players))

    @property
    def name(self) -> str:
        return self.team or self.players_text

    @cached_property
    def comparison_key(self) -> tuple[str, ...]:
        """Equal for two lineups that differ only in case, accents or the order of the players."""
        names = [self.team] if self.team else filter(None, self.players)
        return tuple(sorted(folded(name) for name in names))
