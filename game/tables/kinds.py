"""What sets one kind of match apart. An app above this one registers its own in `ready()`."""

from uuid import UUID

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from .models import Match
from .table import Table


class Kind:
    key: str
    label: Promise | str
    #: People play each other: presence, table talk and stand-in bots apply.
    live = False
    #: Hints and the card tracker are offered.
    assists = False
    #: The actions shown under the result. It is rendered from a `scene`, without the database.
    result_actions = "tables/_play_again.html"

    def check_access(self, match: Match, guest: UUID | None) -> None:
        """Raises Refusal if this visitor may not see the table, its log, record or replay."""

    def finished(self, match: Match, table: Table) -> None:
        """Called once, inside the transaction that ends the match."""


class Solo(Kind):
    key = "solo"
    label = gettext_lazy("Against bots")
    assists = True


class Friends(Kind):
    key = "friends"
    label = gettext_lazy("With friends")
    live = True


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind


register(Solo())
register(Friends())
