"""A rated match against bots."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from game.accounts.models import Account
from game.players.locking import lock_players
from game.rules import PRESETS
from game.tables.kinds import Kind
from game.tables.models import Match, Status
from game.tables.participants import Occupant
from game.tables.services import creation

from .models import Rating


class RatedBotKind(Kind):
    key = "rated-solo"
    label = gettext_lazy("Rated, against bots")
    sayings = rated = forfeits = True
    outlives_a_player = False
    result_actions = "ratings/_after_solo.html"


def unfinished(account: Account) -> Match | None:
    own = Match.objects.filter(kind=RatedBotKind.key, seats__player=account.player_id)
    return own.filter(status=Status.PLAYING).first()


@transaction.atomic
def begin(account: Account, seats: int, level: int) -> Match:
    """Resumes an unfinished one, so that a double tap cannot start one that is then forfeited."""
    lock_players(account.player_id)
    Rating.objects.create_missing(account.player_id)
    # The public profile links to the replay, so the seat shows the username.
    occupants = [
        Occupant.from_player(account.player, account.public_name),
        *[Occupant(level=level)] * (seats - 1),
    ]
    record = creation.new_record(PRESETS["clasico"], seats)
    return unfinished(account) or creation.open_table(RatedBotKind.key, record, occupants)
