"""Playing a friend again: a table for two, and a word to them if they are on the site."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.notifications import services
from game.players.identity import lock_players
from game.players.models import Notice
from game.tables.kinds import KINDS
from game.tables.models import Match, Status
from game.tables.participants import Occupant
from game.tables.services import creation
from game.web.exceptions import Refusal

from .kinds import Friends


@transaction.atomic
def challenge(played: Match, player_id: UUID, number: int) -> Match:
    """Under the rules and the name of a match that the two have played."""
    seats = {seat.number: seat for seat in played.seats.exclude(player=None)}
    own = next((seat for seat in seats.values() if seat.player_id == player_id), None)
    friend = seats[number].player_id if number in seats else None
    if own is None or friend in (None, player_id) or played.public or not KINDS[played.kind].live:
        raise Refusal(_("You can challenge only someone from a private table of yours."), 403)
    assert friend is not None
    lock_players(player_id)
    match = _room_between(player_id, friend) or creation.open_table(
        Friends.key,
        creation.fresh_record(played.ruleset, 2),
        [Occupant(player_id, own.name, portrait=own.portrait), Occupant()],
        wait=True,
        host=0,
        clock=played.clock,
    )
    if match.seats.filter(player=friend).exists():
        return match
    services.notify(
        [friend],
        creation.topic_of(match),
        gettext_noop("%(name)s challenges you to a match."),
        gettext_noop("See"),
        match.get_absolute_url(),
        values={"name": own.name},
        about=player_id,
    )
    return match


def _room_between(one: UUID, other: UUID) -> Match | None:
    """Where both sit, or one waits for the other, whose notice may have expired or been closed."""
    rooms = Match.objects.filter(kind=Friends.key, status=Status.WAITING, size=2)
    if shared := rooms.filter(seats__player=one).filter(seats__player=other).first():
        return shared
    with_room = rooms.filter(seats__player=None, seats__level=None)
    for by, to in ((one, other), (other, one)):
        topics = set(Notice.objects.filter(to=to, about=by).values_list("topic", flat=True))
        for room in with_room.filter(seats__player=by):
            if creation.topic_of(room) in topics:
                return room
    return None
