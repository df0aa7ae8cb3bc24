"""Playing again. At a live table that takes a yes from each person, given while they are there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.notifications.services import notify, withdraw_notices
from game.players import permissions
from game.players.locking import lock_players
from game.web.exceptions import Refusal

from ..kinds import KINDS
from ..models import Answer, Match, Seat, Status, Watcher
from ..participants import Occupant
from ..table import Table
from . import presence
from .creation import call_the_missing, new_record, open_table
from .locking import LockedMatch, lock_match, update


def answer(code: str, player_id: UUID, yes: bool) -> Table:
    """A first yes is the offer, and the last one opens the next table."""
    with _finished(code, player_id) as (locked, seat):
        if _is_settled(locked):
            return locked.table()
        if not KINDS[locked.match.kind].live:
            return _go_on(locked, seat, locked.table().occupants)
        if yes and locked.match.public:
            permissions.admit(seat.player, seat.name)
        presence.attend(locked, player_id)
        before = locked.table().occupants
        update(seat, again=Answer.YES if yes else Answer.NO)
        occupants = locked.table().occupants
        if all(occupant.level or occupant.again == Answer.YES for occupant in occupants):
            return _go_on(locked, seat, occupants)
        topic = presence.offer_topic(locked.match)
        if not any(occupant.again == Answer.YES for occupant in occupants):
            withdraw_notices(topic)
        elif any(occupant.again == Answer.YES for occupant in before):
            withdraw_notices(topic, [player_id])
        else:
            notify(
                (
                    occupant.player
                    for occupant in occupants
                    if occupant.player and not occupant.again
                ),
                topic,
                NoticeType.REMATCH_OFFERED,
                locked.match.get_absolute_url(),
                values={"name": occupants[seat.number].name},
                about=player_id,
            )
        return locked.save()


def go_on_without_the_rest(code: str, player_id: UUID) -> Table:
    """Opens a waiting room for those who said yes. The other seats are free."""
    with _finished(code, player_id) as (locked, seat):
        if _is_settled(locked):
            return locked.table()
        if seat.again != Answer.YES or not locked.table().lacks_someone:
            raise Refusal(_("The others have not answered yet."), 409)
        occupants = locked.table().occupants
        staying = [s if s.level or s.again == Answer.YES else Occupant() for s in occupants]
        return _go_on(locked, seat, staying)


def _go_on(locked: LockedMatch, seat: Seat, occupants: Sequence[Occupant]) -> Table:
    match, kind = locked.match, KINDS[locked.match.kind]
    are_the_same = not any(occupant.is_free for occupant in occupants)
    following = open_table(
        match.kind,
        new_record(match.ruleset, match.size),
        occupants,
        wait=kind.live,
        host=seat.number if kind.live else None,
        clock=match.clock,
        public=match.public,
        starting=are_the_same,
        tally=list(locked.table().series_score) if are_the_same else [],
    )
    kind.on_rematch(match, following)
    if kind.live:
        withdraw_notices(presence.offer_topic(match))
        call_the_missing(LockedMatch(following, list(following.seats.all()), None))
    locked.change(rematch_code=following.code)
    return locked.save()


def _is_settled(locked: LockedMatch) -> bool:
    """The next table may since have been closed by the last person to leave it."""
    if Match.objects.filter(code=locked.match.rematch_code).exists():
        return True
    locked.change(rematch_code="")
    return False


@contextmanager
def _finished(code: str, player_id: UUID) -> Iterator[tuple[LockedMatch, Seat]]:
    """With its people held first, since the next table will seat them."""
    with transaction.atomic():
        rows = (model.objects.filter(match__code=code) for model in (Seat, Watcher))
        lock_players(
            *(
                p
                for r in rows
                for p in r.filter(player__leaving=False).values_list("player", flat=True)
            )
        )
        with lock_match(code) as locked:
            seat = locked.seat_of(player_id)
            if locked.match.status != Status.FINISHED or not KINDS[locked.match.kind].rematch:
                raise Refusal(_("This match cannot be played again now."), 409)
            yield locked, seat


def latest_finished(code: str, player_id: UUID) -> str:
    """From an old page of a series, the last of its matches that this player has played out."""
    played = Match.objects.filter(status=Status.FINISHED, seats__player=player_id)
    while True:
        following = played.filter(code=code).values("rematch_code")
        if not (later := played.filter(code__in=following).values_list("code", flat=True).first()):
            return code
        code = later
