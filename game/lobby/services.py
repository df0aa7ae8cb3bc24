"""Challenges: a two-seat table opened for a friend, who gets a notice."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.notifications.services import notify
from game.players.locking import lock_players
from game.players.models import Player
from game.tables.kinds import KINDS
from game.tables.models import Match, Status
from game.tables.participants import Occupant, get_player_tag
from game.tables.services import creation
from game.tables.services.blocks import check_blocks
from game.web.exceptions import Refusal

from .kinds import Friends
from .models import Challenge


@transaction.atomic
def challenge(played: Match, player_id: UUID, number: int, tag: str = "") -> Match:
    """Challenges the player of seat `number`, with the rules and names of the `played` match.

    If two people played that seat, `tag` says which one. The default is its owner.
    """
    people = Match.objects.filter(pk=played.pk).participants().get(played.pk, [])
    own = next((each for each in people if each.player_id == player_id), None)
    of_seat = (each.player_id for each in people if each.seat == number and each.player_id)
    friend = next((each for each in of_seat if tag in ("", get_player_tag(each))), player_id)
    if own is None or friend == player_id or played.public or not KINDS[played.kind].live:
        raise Refusal(_("You can challenge only someone from a private table of yours."), 403)
    lock_players(player_id, friend)
    check_blocks(Friends.key, [], {player_id, friend})
    match = _find_shared_room(player_id, friend)
    if match is None:
        match = creation.open_table(
            Friends.key,
            creation.new_record(played.ruleset, 2),
            [Occupant.from_player(Player.objects.get(pk=player_id), own.name), Occupant()],
            wait=True,
            host=0,
            clock=played.clock,
        )
        Challenge.objects.create(match=match, recipient_id=friend)
    if match.seats.filter(player=friend).exists():
        return match
    notify(
        [friend],
        match.notice_topic,
        NoticeType.CHALLENGE,
        match.get_absolute_url(),
        values={"name": own.name},
        about=player_id,
    )
    return match


def _find_shared_room(one: UUID, other: UUID) -> Match | None:
    """A waiting room where both players sit, or where one has challenged the other."""
    rooms = Match.objects.filter(kind=Friends.key, status=Status.WAITING, size=2)
    if shared := rooms.filter(seats__player=one).filter(seats__player=other).first():
        return shared
    with_free_seat = rooms.filter(seats__player=None, seats__level=None)
    return with_free_seat.filter(
        Q(seats__player=one, challenge__recipient=other)
        | Q(seats__player=other, challenge__recipient=one)
    ).first()
