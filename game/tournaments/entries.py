"""Who enters, by name."""

from dataclasses import dataclass
from functools import cached_property

from game.players.names import folded

MAX_PLAYER_NAME = 40
MAX_TEAM_NAME = 60
JOINER = "y"


@dataclass(frozen=True)
class Entry:
    """A team's name, its players' names, or both. Someone `alone` is yet to be given a partner."""

    team: str = ""
    players: tuple[str, ...] = ()
    #: What stands between two players' names, as it was written.
    joiner: str = JOINER
    alone: bool = False

    @property
    def lineup(self) -> str:
        return f" {self.joiner} ".join(filter(None, self.players))

    @property
    def name(self) -> str:
        return self.team or self.lineup

    @cached_property
    def likeness(self) -> tuple[str, ...]:
        """The same for two entries that would pass for each other, in whichever order."""
        names = [self.team] if self.team else filter(None, self.players)
        return tuple(sorted(folded(name) for name in names))
