"""Takes a person, or only their name and words, out of the matches that others keep."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from game.players.portraits import NO_PORTRAIT
from game.web.refusals import Refusal

from ..kinds import kinds_that
from ..loaders import NoSuchTable
from ..models import Match, Presence, Seat, Status
from .editing import Draft, editing
from .seating import vacate
from .talk import move_remarks

MATCHES_A_STEP = 10


def hide_name(player: UUID) -> None:
    for code in _codes(player):
        with suppress(Refusal), editing(code) as draft:
            _silence(draft, draft.seat_of(player))
            draft.save("talk")


def forget_some(player: UUID) -> bool:
    """Deletes matches that were theirs alone. Others stay whole, and a bot plays their seat.

    Those in play go first, and then those that others can see. True if none is left.
    """
    Presence.objects.filter(guest=player).delete()
    theirs = Match.objects.filter(seats__player=player)
    lasting = kinds_that(lambda kind: kind.outlives_a_player)
    shared = theirs.filter(kind__in=lasting).order_by(F("finished_at").desc(nulls_first=True))
    if codes := list(shared.values_list("code", flat=True)[:MATCHES_A_STEP]):
        for code in codes:
            # Another worker may have got here first.
            with suppress(Refusal), editing(code) as draft:
                _leave_for_good(draft, draft.seat_of(player))
    if len(codes) < MATCHES_A_STEP:
        with transaction.atomic():
            keys = list(
                theirs.exclude(kind__in=lasting).values_list("pk", flat=True)[:MATCHES_A_STEP]
            )
            Match.objects.filter(pk__in=lock(Match.objects.filter(pk__in=keys))).delete()
    return not theirs.exists()


def _leave_for_good(draft: Draft, seat: Seat) -> None:
    """Decided under the lock, so that of two who delete at once, the second takes the match."""
    if all(other is seat or other.player_id is None for other in draft.seats):
        draft.match.delete()
    elif draft.match.status == Status.WAITING:
        vacate(draft, seat)
    else:
        _silence(draft, seat)
        seat.portrait = NO_PORTRAIT
        _unseat(draft, seat)


def lock(matches: QuerySet[Match]) -> list[int]:
    """Before any row that their ending would write. Returns their keys."""
    ordered = Match.objects.filter(pk__in=matches.values("pk")).order_by("pk")
    return list(ordered.select_for_update().values_list("pk", flat=True))


def hand_over_seats(old: UUID, new: UUID) -> None:
    """Two players become one. Where both had a seat, the old one's keeps only its name."""
    both = Match.objects.filter(seats__player=old).filter(seats__player=new)
    going = Match.objects.filter(seats__player__in=[old, new]).exclude(status=Status.FINISHED)
    lock(going)
    for code in list(both.values_list("code", flat=True)):
        with editing(code) as draft:
            if draft.match.status == Status.WAITING:
                vacate(draft, draft.seat_of(old))
            else:
                _unseat(draft, draft.seat_of(old))
    Seat.objects.filter(player=old).update(player=new)
    Presence.objects.filter(guest=old).update(guest=new)


def change_kind(matches: QuerySet[Match], kind: str) -> None:
    matches.update(kind=kind)


def unlist(code: str) -> None:
    """For an operator, who has no seat."""
    with editing(code) as draft:
        if draft.match.status == Status.WAITING:
            draft.match.public = False
            draft.save("public")


def close_room(code: str, version: int) -> bool:
    return discard(code, Status.WAITING, version)


def discard(code: str, status: Status, version: int) -> bool:
    """Deletes a match of that status, unless it has changed since that version."""
    with suppress(NoSuchTable), editing(code) as draft:
        if (draft.match.status, draft.match.version) == (status, version):
            draft.match.delete()
            return True
    return False


def _unseat(draft: Draft, seat: Seat) -> None:
    seat.player, seat.covered, seat.away_since = None, False, None
    seat.save(update_fields=["player", "covered", "away_since", "portrait"])
    draft.save("talk")


def _silence(draft: Draft, seat: Seat) -> None:
    seat.name = ""
    seat.save(update_fields=["name"])
    move_remarks(draft.match, {seat.number: None})


def _codes(player: UUID) -> list[str]:
    return list(Match.objects.filter(seats__player=player).values_list("code", flat=True))
