"""What a kind of match allows. The app that opens such matches registers it in `ready()`.

Code asks a kind what it allows, and never which kind it is.
"""

from collections.abc import Callable
from uuid import UUID

from django.utils.functional import Promise

from game.web.exceptions import Refusal

from .models import Match, Seat


class Kind:
    key: str
    label: Promise | str
    #: People play each other: it matters who is there, and the table waits for nobody's page.
    live = False
    #: The seated can use the sayings, and can type too.
    sayings = chat = False
    #: The others can have a bot play for someone who stalls or is away.
    stand_ins = False
    #: At a private table, a watcher can be given the seat of a bot, or of someone who is away.
    seat_requests = False
    #: Whoever runs out of time three times, or stays away for a day, loses.
    forfeits = False
    #: Its people do not know each other. It is called off if one of them never plays a card.
    strangers = False
    #: It moves its players' ratings.
    rated = False
    #: Its host can list it on the home page.
    may_be_listed = False
    #: It can be played again, with the same seats and rules.
    rematch = False
    #: Hints and the card tracker are offered.
    assists = False
    #: It is part of a player's results.
    in_history = True
    #: The player picks the bots' level, so its results suggest the next one.
    picks_level = False
    #: When one of its players deletes their data, it stays whole for the others.
    outlives_a_player = True
    #: Abandoned with fewer moves than this, it is not worth keeping.
    kept_from_ply = 0

    # The registering app's templates. They are rendered from a `scene`, without the database.
    #: The actions under the result.
    result_actions: str
    #: What stands in for the table until the match starts, for a kind that waits.
    waiting_room: str

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """Raises Refusal if this visitor may not see the table, its log, record or replay."""

    def on_rematch(self, before: Match, after: Match) -> None:
        """`after` has just been opened as the rematch of `before`."""

    def can_view(self, match: Match, player_id: UUID | None) -> bool:
        try:
            self.check_access(match, player_id)
        except Refusal:
            return False
        return True

    #: For a kind whose seats have no name of their own, but the one by which a visitor knows them.
    get_seat_name: Callable[[Seat, UUID], str] | None = None


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind


def get_kind_keys(allows: Callable[[Kind], bool]) -> list[str]:
    """Their keys, for a query."""
    return [key for key, kind in KINDS.items() if allows(kind)]
