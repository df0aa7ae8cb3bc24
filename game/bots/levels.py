"""The names and descriptions of the bot levels."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


@dataclass(frozen=True)
class Level:
    number: int
    name: str
    # The name for use inside a sentence. In Spanish, "Llama" without an article reads as a verb.
    with_article: Promise | str
    line: Promise | str


LEVELS: dict[int, Level] = {
    level.number: level
    for level in (
        Level(
            1,
            "Cuy",
            pgettext_lazy("with its article", "Cuy"),
            _("Just learning: overlooks captures and lays down any card."),
        ),
        Level(
            2,
            "Llama",
            pgettext_lazy("with its article", "Llama"),
            _("Takes what it sees, but misses some additions and fears no caída."),
        ),
        Level(
            3,
            "Piquero",
            pgettext_lazy("with its article", "Piquero"),
            _("Sees every capture, but forgets the cards that have gone."),
        ),
        Level(
            4,
            "Tortuga",
            pgettext_lazy("with its article", "Tortuga"),
            _("Plays with care, and remembers the last few cards."),
        ),
        Level(
            5,
            "Zorro",
            pgettext_lazy("with its article", "Zorro"),
            _("Counts every card, and notices when you do not fall on one."),
        ),
        Level(
            6,
            "Oso",
            pgettext_lazy("with its article", "Oso"),
            _("Plays by instinct, learned over millions of deals."),
        ),
        Level(
            7,
            "Cóndor",
            pgettext_lazy("with its article", "Cóndor"),
            _("Works out what you may hold, and plays the deal out in its head."),
        ),
    )
}
