"""Takes a person, or only their name and words, out of the matches that others keep."""

from contextlib import suppress
from uuid import UUID

from game.players.portraits import NO_PORTRAIT

from ..kinds import kinds_that
from ..loaders import NoSuchTable
from ..models import Match, Presence, Seat, Status
from .editing import Draft, editing
from .seating import vacate
from .talk import move_remarks


def hide_name(player: UUID) -> None:
    for code in _codes(player):
        with editing(code) as draft:
            _silence(draft, draft.seat_of(player))
            draft.save("talk")


def forget(player: UUID) -> None:
    """Deletes the matches that were theirs alone. Others stay whole, and a bot plays their seat."""
    Presence.objects.filter(guest=player).delete()
    lasting = Seat.objects.filter(match__kind__in=kinds_that(lambda kind: kind.outlives_a_player))
    others = lasting.filter(player__isnull=False).exclude(player=player)
    Match.objects.filter(seats__player=player).exclude(pk__in=others.values("match")).delete()
    for code in _codes(player):
        with editing(code) as draft:
            _unseat(draft, draft.seat_of(player))


def hand_over_seats(old: UUID, new: UUID) -> None:
    """Two browsers become one player. Where both had a seat, the old one's is given up."""
    for code in set(_codes(old)) & set(_codes(new)):
        with editing(code) as draft:
            _unseat(draft, draft.seat_of(old))
    Seat.objects.filter(player=old).update(player=new)


def unlist(code: str) -> None:
    """For an operator, who has no seat."""
    with editing(code) as draft:
        if draft.match.status == Status.WAITING:
            draft.match.public = False
            draft.save("public")


def close_room(code: str, version: int) -> bool:
    """Deletes a waiting room, unless it has changed since that version."""
    with suppress(NoSuchTable), editing(code) as draft:
        if (draft.match.status, draft.match.version) == (Status.WAITING, version):
            draft.match.delete()
            return True
    return False


def _unseat(draft: Draft, seat: Seat) -> None:
    if draft.match.status == Status.WAITING:
        vacate(draft, seat)
        return
    _silence(draft, seat)
    seat.player, seat.covered, seat.away_since = None, False, None
    seat.portrait = NO_PORTRAIT
    seat.save(update_fields=["player", "covered", "away_since", "portrait"])
    draft.save("talk")


def _silence(draft: Draft, seat: Seat) -> None:
    seat.name = ""
    seat.save(update_fields=["name"])
    move_remarks(draft.match, {seat.number: None})


def _codes(player: UUID) -> list[str]:
    return list(Match.objects.filter(seats__player=player).values_list("code", flat=True))
