"""The kinds of match. The app that opens a kind registers it in `ready()`.

Other code reads a kind's flags, and never compares its key.
"""

from collections.abc import Callable
from uuid import UUID

from django.conf import settings
from django.utils.functional import Promise

from game.web.exceptions import Refusal

from .models import Match, Seat


class Kind:
    key: str
    label: Promise | str
    #: People play each other, so their presence is tracked and the table waits for no page.
    live = False
    #: Seated players can send the fixed sayings, and can type in the chat.
    sayings = chat = False
    #: The others can have a bot play for someone who stalls or is away.
    stand_ins = False
    #: At a private table, a watcher can ask for the seat of a bot or of an absent player.
    seat_requests = False
    #: A player loses after three timeouts, or after a day away.
    forfeits = False
    #: The players do not know each other. The match is called off if one never plays a card.
    strangers = False
    #: Two players with a block between them cannot both sit at it.
    respects_blocks = True
    #: The result changes the players' ratings.
    rated = False
    #: Its host can list it on the home page.
    may_be_listed = False
    #: It can be played again, with the same seats and rules.
    rematch = False
    #: Hints and the card tracker are offered.
    assists = False
    #: The result counts in the player's statistics.
    in_history = True
    #: The player picks the bots' level, so the results are used to suggest the next level.
    picks_level = False
    #: The match is kept for the others when one of its players deletes their data.
    outlives_a_player = True
    #: An abandoned match with fewer moves than this is deleted.
    kept_from_ply = 0

    # Templates, rendered from a `scene` without database queries. This one has the buttons under
    # the result.
    result_actions: str
    #: The template that is shown instead of the table until the match starts.
    waiting_room: str

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """Raises Refusal if this visitor may not see the table, its log, record or replay."""

    def on_rematch(self, before: Match, after: Match) -> None:
        """Called when `after` has been opened as the rematch of `before`."""

    def get_hidden_seeds(self, player_id: UUID) -> set[str]:
        """Of the player's own finished matches, `check_access` may refuse only those with a seed
        that some kind lists here. The data download relies on that to save queries.
        """
        return set()

    def can_view(self, match: Match, player_id: UUID | None) -> bool:
        try:
            self.check_access(match, player_id)
        except Refusal:
            return False
        return True

    #: For a kind whose seats store no name: returns the name to show to a given viewer.
    get_seat_name: Callable[[Seat, UUID], str] | None = None


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind


def is_public(match: Match) -> bool:
    """On a family-only site, a table that its host had listed is private."""
    return match.public and not (settings.FAMILY_ONLY and KINDS[match.kind].may_be_listed)


def get_kind_keys(allows: Callable[[Kind], bool]) -> list[str]:
    """The keys of the kinds that pass the test, for use in a query."""
    return [key for key, kind in KINDS.items() if allows(kind)]
