"""The ladder as players see it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise


@dataclass(frozen=True)
class Level:
    number: int
    name: str
    line: "_StrPromise"


LEVELS: dict[int, Level] = {
    level.number: level
    for level in (
        Level(1, "Cuy", _("Just learning: overlooks captures and lays down any card.")),
        Level(2, "Llama", _("Takes what it sees, but misses some additions and fears no caída.")),
        Level(3, "Piquero", _("Sees every capture, but forgets the cards that have gone.")),
        Level(4, "Tortuga", _("Plays with care, and remembers the last few cards.")),
        Level(5, "Zorro", _("Counts every card, and notices when you do not fall on one.")),
        Level(6, "Oso", _("Plays by instinct, learned over millions of deals.")),
        Level(7, "Cóndor", _("Works out what you may hold, and plays the deal out in its head.")),
    )
}
